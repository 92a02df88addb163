"""Creating a season, and keeping its terms and roster: names, substitutes and leavers."""

from pydantic import Field

from application.accounts.access import Access
from application.accounts.callers import Caller, SeatHolder, require_host
from application.game.creation import Created, Creation
from application.game.store import GameStore
from application.ports import Stamper, Transactions
from application.season.access import SeasonAccess
from application.season.store import SeasonStore
from domain import limits
from domain.game import settings
from domain.game.setup import Garnets
from domain.model import Model, Seat
from domain.names import Aliases, Corrected, Name
from domain.season.choices import LosersGarnets
from domain.season.season import Season
from domain.season.state import Support


class NewSeason(Model):
    name: Name
    players: tuple[Name, ...] = Field(max_length=limits.PLAYERS)
    garnets: dict[Seat, Garnets] | Garnets = Field(
        default=0, description="What each starts with: by name, or one number for all"
    )
    aliases: Aliases = Field(default_factory=dict)
    losers_garnets: LosersGarnets = Field(
        default="destroyed", description="What becomes of a Death Match loser's garnets"
    )
    public_garnets: bool = Field(default=False, description="Everyone sees each player's count")


class NewTerms(Model):
    """One that is left out stays as it is."""

    losers_garnets: LosersGarnets | None = None
    public_garnets: bool | None = None


class SupportChange(Model):
    """One that is left out stays as it is."""

    player: Seat | None = Field(default=None, description="For a host: whose support it is")
    finalist: Seat | None = Field(default=None, description="Null: the player holds it")
    item: Name | None = Field(default=None, description="For a host: what it is, such as an item")


class Substitution(Model):
    player: Seat = Field(description="The seat, which keeps its name")
    name: Name = Field(description="Who takes it over")


class Roster:
    def __init__(
        self,
        transactions: Transactions,
        store: SeasonStore,
        season_access: SeasonAccess,
        games: GameStore,
        creation: Creation,
        access: Access,
        stamp: Stamper,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._season_access = season_access
        self._games = games
        self._creation = creation
        self._access = access
        self._stamp = stamp

    def create(self, caller: Caller, new: NewSeason) -> Created:
        host, garnets = require_host(caller), new.garnets
        season = Season.create(
            self._stamp.entropy.id(),
            new.name,
            new.players,
            self._stamp(host.actor),
            garnets=garnets if isinstance(garnets, dict) else dict.fromkeys(new.players, garnets),
            aliases=new.aliases,
            losers_garnets=new.losers_garnets,
            public_garnets=new.public_garnets,
        )
        with self._transactions.atomic():
            self._store.add(season)
            return Created(season.id, self._creation.seat(host, season.id, new.players), {})

    def change_aliases(self, caller: Caller, season_id: str, aliases: Aliases) -> None:
        """Running games take them too."""
        stamp = self._stamp(self._season_access.host(caller, season_id))
        with self._transactions.atomic(season_id):
            with self._store.editing(season_id) as season:
                season.change_aliases(aliases, stamp)
            for game_id in filter(None, (each.game for each in season.state.running)):
                with self._games.editing(game_id) as game:
                    seats = game.state.setup.seats
                    settings.change_aliases(
                        game, {s: aliases[s] for s in seats if s in aliases}, stamp
                    )

    def correct_names(self, caller: Caller, season_id: str, names: Corrected) -> None:
        """All its games take them too."""
        host = self._season_access.host(caller, season_id)
        with self._store.editing(season_id) as season:
            season.correct_names(names, self._stamp(host))

    def rename(self, caller: Caller, season_id: str, name: str) -> None:
        host = self._season_access.host(caller, season_id)
        with self._store.editing(season_id) as season:
            season.rename(name, self._stamp(host))

    def change_terms(self, caller: Caller, season_id: str, terms: NewTerms) -> None:
        stamp = self._stamp(self._season_access.host(caller, season_id))
        with self._store.editing(season_id) as season:
            was = season.state
            public = was.public_garnets if terms.public_garnets is None else terms.public_garnets
            season.change_terms(terms.losers_garnets or was.losers_garnets, public, stamp)

    def set_support(self, caller: Caller, season_id: str, change: SupportChange) -> None:
        actor, seat = self._season_access.acting_for(caller, season_id, change.player)
        given = change.model_dump(exclude={"player"}, exclude_unset=True)
        with self._store.editing(season_id) as season:
            support = Support(**vars(season.state.support_of(seat)) | given)
            season.set_support(seat, support, self._stamp(actor))

    def set_archived(self, caller: Caller, season_id: str, archived: bool) -> None:
        """With all its games."""
        host = self._season_access.host(caller, season_id)
        with self._store.editing(season_id) as season:
            season.set_archived(archived, self._stamp(host))

    def substitute(self, caller: Caller, season_id: str, substitution: Substitution) -> str:
        """Answers with the seat's new token. Every earlier one stops working."""
        host = self._season_access.host(caller, season_id)
        with self._store.editing(season_id) as season:
            season.substitute(substitution.player, substitution.name, self._stamp(host))
            return self._access.rotate(SeatHolder(season_id, substitution.player))

    def quit(self, caller: Caller, season_id: str, player: Seat | None = None) -> None:
        actor, seat = self._season_access.acting_for(caller, season_id, player)
        with self._store.editing(season_id) as season:
            season.leave(seat, "quit", self._stamp(actor))
