"""Creating a game, from nothing or from the phases of a script."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Protocol, Self

from pydantic import Field, model_validator

from application.accounts.access import Access
from application.accounts.callers import Caller, Host, SeatHolder, require_host
from application.game.store import GameStore
from application.ports import Accounts, Stamper, Transactions
from application.scripts import playback
from application.scripts.script import Script
from application.sheets.grid import Sheet, Spreadsheets
from application.slow_work import unlocked
from application.workbooks.files import Workbooks
from domain import limits
from domain.game import timing
from domain.game.pace import Pace
from domain.model import PhaseId, Seat
from domain.names import Name
from domain.own.workbook.plan import warnings_for
from domain.rules.match import Catalogue
from domain.season.choices import BestOf, Stage

_SHORT_PHASE = timedelta(minutes=10)


class NewGame(Script, Pace):
    players: tuple[Name, ...] = Field(
        default=(),
        max_length=limits.PLAYERS,
        description="In a season, by default all who remain, or the Death Match's pair",
    )
    title: Name | None = None
    review: bool = Field(default=False, description="Hold each outcome until a host publishes it")
    season: str | None = Field(
        default=None, description="Its id. The season's tokens and garnets are used"
    )
    stage: Stage | None = Field(
        default=None,
        description="In a season. By default, a Death Match if one is due and two play",
    )
    guests: tuple[Name, ...] = Field(
        default=(),
        max_length=limits.PLAYERS,
        description="In a season: eliminated players who join",
    )
    best_of: BestOf | None = None

    @model_validator(mode="after")
    def _stands_alone(self) -> Self:
        if self.season is None and "players" not in self.model_fields_set:
            raise ValueError("'players' is required")
        for key in ("stage", "guests", "best_of"):
            if self.season is None and getattr(self, key):
                raise ValueError(f"'{key}' is only for a game in a 'season'")
        return self


@dataclass(frozen=True)
class Created:
    id: str
    tokens: dict[Seat, str]
    rejected: dict[PhaseId, dict[Seat, str]]
    paused: bool = False
    warnings: tuple[str, ...] = ()
    """Of what may be a slip in a workbook, or a name that its formulas may misread."""


class SeasonCreation(Protocol):
    def create(self, host: Host, season_id: str, new: NewGame) -> Created: ...


class Creation:
    seasons: SeasonCreation
    """Set when seasons are wired, since they are built on this."""

    def __init__(
        self,
        transactions: Transactions,
        games: GameStore,
        access: Access,
        accounts: Accounts,
        rules: Catalogue,
        stamp: Stamper,
        files: Spreadsheets,
        workbooks: Workbooks,
    ) -> None:
        self._transactions = transactions
        self._games = games
        self._access = access
        self._accounts = accounts
        self._rules = rules
        self._stamp = stamp
        self._files = files
        self._workbooks = workbooks

    def create(self, caller: Caller, new: NewGame, *, pause_if_short: bool = False) -> Created:
        """`pause_if_short` keeps the clock from running out while the host hands out links."""
        host = require_host(caller)
        played = None if new.season is not None else self.prepare(host, new)
        with self._transactions.atomic():
            if played:
                self._games.add(game := played.game)
                created = Created(game.id, self.seat(host, game.id, new.players), played.rejected)
            else:
                created = self.seasons.create(host, new.season or "", new)
            if new.definition:
                setup = self._games.copy_of(created.id).state.setup
                created = replace(created, warnings=warnings_for(setup.options, setup.seats))
            return self._paused_if_short(host, created) if pause_if_short else created

    def _paused_if_short(self, host: Host, created: Created) -> Created:
        with self._games.editing(created.id) as game:
            began, due = game.state.created_at, game.state.due_at
            if is_short := due is not None and due - began <= _SHORT_PHASE:
                timing.pause(game, replace(self._stamp(host.actor), at=began))
        return replace(created, paused=is_short)

    def prepare(self, host: Host, new: NewGame, season: str | None = None) -> playback.Playback:
        """The game with its script played, not yet saved."""
        new = new.admitted(self._workbooks)
        if not new.phases:
            return self._play(host, new, season)
        played = unlocked(("script", repr(new)), lambda: self._play(host, new, season))
        game = played.game.copy()  # Saving takes its events, which another try would need.
        game.pending_events.extend(played.game.pending_events)
        return replace(played, game=game)

    def _play(self, host: Host, new: NewGame, season: str | None) -> playback.Playback:
        setup = new.set_up(
            self._rules,
            title=new.title,
            pace=Pace(**{name: getattr(new, name) for name in Pace.model_fields}),
            review=new.review,
            season=season,
        )
        entropy = self._stamp.entropy
        stamp = self._stamp(host.actor)
        return playback.play(
            new, entropy.id(), setup, entropy.secret(), self._rules, stamp, self._open_sheet
        )

    def _open_sheet(self, given: str) -> Sheet:
        return (
            self._files.read(given.encode(errors="replace"))
            if "\n" in given
            else playback.no_files(given)
        )

    def seat(self, host: Host, scope: str, seats: tuple[Seat, ...]) -> dict[Seat, str]:
        """Gives a new game or season its host, and each seat its token."""
        self._accounts.grant(scope, host, as_creator=True)
        return {seat: self._access.mint(SeatHolder(scope, seat)) for seat in seats}
