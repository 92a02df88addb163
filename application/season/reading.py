"""Looking at a season. Everything here comes from view tables, and loads no aggregate."""

from typing import Protocol, TypeVar

from application.callers import Caller, require_host, require_token
from application.ports import ViewTables
from application.reading import PUBLIC_EYE, SEAT_PREFIX
from application.season.door import Door
from domain.errors import Forbidden, Invalid
from domain.model import Model, Seat
from domain.names import check_seated
from domain.rules.audience import SPECTATOR, Viewer
from projections.rows import reader_of
from projections.season import rows, views

M = TypeVar("M", bound=Model)


class SeasonIndex(Protocol):
    def hosted_by(self, host_id: str) -> list[views.SeasonSummary]:
        """Newest first."""


class SeasonReading:
    def __init__(self, door: Door, tables: ViewTables, index: SeasonIndex) -> None:
        self._door = door
        self._tables = tables
        self._index = index

    def seasons(self, caller: Caller) -> list[views.SeasonSummary]:
        return self._index.hosted_by(require_host(caller).id)

    def now_json(self, caller: Caller, season_id: str, eye: str | None = None) -> str:
        reader = reader_of(self._viewer(caller, season_id, eye))
        return self._tables.read(season_id, reader)[rows.NOW]

    def now(self, caller: Caller, season_id: str, eye: str | None = None) -> views.PublicSeasonView:
        """A `HostSeasonView` for a host, and a `PlayerSeasonView` for a player."""
        viewer, body = self._viewer(caller, season_id, eye), self.now_json(caller, season_id, eye)
        if viewer.is_host:
            return views.HostSeasonView.model_validate_json(body)
        shape = views.PlayerSeasonView if viewer.seat else views.PublicSeasonView
        return shape.model_validate_json(body)

    def history(self, caller: Caller, season_id: str) -> views.SeasonHistory:
        self._door.viewer(caller, season_id)
        return views.SeasonHistory(history=self._list(season_id, rows.HISTORY, views.Happening))

    def statement(
        self,
        caller: Caller,
        season_id: str,
        player: Seat | None = None,
        partner: Seat | None = None,
    ) -> views.GarnetStatement:
        """A player's account entry by entry, or with `partner` that pair's."""
        _, seat = self._door.acting_for(require_token(caller), season_id, player)
        owners, seats = {seat, partner or seat}, self._door.summary(season_id).players
        check_seated(sorted(owners), seats)
        if partner == seat:
            raise Invalid("bad_account", "A pair is two different players.")
        account = tuple(each for each in seats if each in owners)
        entries = self._list(season_id, rows.statement_of(account), views.StatementLine)
        balance = entries[-1].balance if entries else 0
        return views.GarnetStatement(account=account, garnets=balance, entries=entries)

    def ledger(self, caller: Caller, season_id: str) -> views.SeasonLedger:
        self._door.host(caller, season_id)
        return views.SeasonLedger(entries=self._list(season_id, rows.LEDGER, views.LedgerLine))

    def _list(self, season_id: str, reader: str, shape: type[M]) -> list[M]:
        stored = self._tables.read(season_id, reader)
        return [shape.model_validate_json(stored[part]) for part in sorted(stored)]

    def _viewer(self, caller: Caller, season_id: str, eye: str | None) -> Viewer:
        viewer = self._door.viewer(caller, season_id)
        if eye is None:
            return viewer
        if not viewer.is_host:
            raise Forbidden("not_allowed", "Only a host can look at a season as someone else.")
        if eye == PUBLIC_EYE:
            return SPECTATOR
        seats = self._door.summary(season_id).players
        seat = eye if eye in seats else eye.removeprefix(SEAT_PREFIX)
        check_seated([seat], seats)
        return Viewer(seat)
