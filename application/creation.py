"""Creating a game, from nothing or from the phases of a script."""

from dataclasses import dataclass

from pydantic import Field

from application import playback
from application.access import Access
from application.callers import Caller, Host, SeatHolder, require_host
from application.games import Games
from application.ports import Accounts, Stamper, Transactions
from application.script import Script
from domain.game.pace import Pace
from domain.game.setup import set_up
from domain.model import PhaseId, Seat
from domain.names import Name
from domain.rules.match import Catalogue


class NewGame(Script, Pace):
    title: Name | None = None
    review: bool = Field(default=False, description="Hold each outcome until a host publishes it")


@dataclass(frozen=True)
class Created:
    id: str
    tokens: dict[Seat, str]
    rejected: dict[PhaseId, dict[Seat, str]]


class Creation:
    def __init__(
        self,
        transactions: Transactions,
        games: Games,
        access: Access,
        accounts: Accounts,
        rules: Catalogue,
        stamp: Stamper,
    ) -> None:
        self._transactions = transactions
        self._games = games
        self._access = access
        self._accounts = accounts
        self._rules = rules
        self._stamp = stamp

    def create(self, caller: Caller, new: NewGame) -> Created:
        host = require_host(caller)
        played = self.prepare(host, new)
        game = played.game
        with self._transactions.atomic():
            self._games.add(game)
            return Created(game.id, self.seat(host, game.id, new.players), played.rejected)

    def prepare(self, host: Host, new: NewGame, season: str | None = None) -> playback.Playback:
        """The game with its script played, not yet saved."""
        setup = set_up(
            self._rules.latest(new.match),
            new.players,
            title=new.title,
            garnets=new.garnets,
            options=new.options,
            aliases=new.aliases,
            pace=Pace(**{name: getattr(new, name) for name in Pace.model_fields}),
            review=new.review,
            season=season,
        )
        entropy = self._stamp.entropy
        stamp = self._stamp(host.actor)
        return playback.play(new, entropy.id(), setup, entropy.secret(), self._rules, stamp)

    def seat(self, host: Host, scope: str, seats: tuple[Seat, ...]) -> dict[Seat, str]:
        """Gives a new game or season its host, and each seat its token."""
        self._accounts.grant(scope, host)
        return {seat: self._access.mint(SeatHolder(scope, seat)) for seat in seats}
