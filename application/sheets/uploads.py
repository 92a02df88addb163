"""A host enters a phase's moves from a sheet: every row, or none."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from application.accounts.callers import Visitor
from application.game.store import GameStore
from application.game.submissions import understand
from application.ports import Stamper
from application.sheets.grid import BadSheet, Spreadsheets
from application.sheets.rows import Row, Rows, rows_of
from application.slow_work import unlocked
from domain import limits
from domain.errors import IllegalMove, Invalid
from domain.game import guards
from domain.game.game import Game
from domain.model import Json, Model, PhaseId, Seat
from domain.rules.match import Catalogue

_FAULTS_SHOWN = 5


class SheetRow(Model):
    row: int = Field(description="As a spreadsheet numbers it")
    player: Seat | None
    text: str = Field(description="The row as one typed move, which is what the log keeps")
    status: Literal["read", "fault", "replaced", "blank"]
    move: Json | None = None
    reading: str | None = None
    fault: str | None = None
    replaced_by: int | None = Field(default=None, description="The player's row that counts")


class SheetReading(Model):
    phase: PhaseId
    ok: bool = Field(description="No row has a fault")
    entered: bool
    rows: list[SheetRow]
    missing: list[Seat] = Field(description="Who has a move to make, and none in this sheet")
    replacing: list[Seat] = Field(description="Whose move, already sent, this sheet replaces")
    ignored_columns: list[str]


class Uploads:
    def __init__(
        self, games: GameStore, files: Spreadsheets, rules: Catalogue, stamp: Stamper
    ) -> None:
        self._games = games
        self._files = files
        self._rules = rules
        self._stamp = stamp

    def preview(self, visitor: Visitor, phase: PhaseId, raw: bytes) -> SheetReading:
        visitor.as_host()
        game = self._games.copy_of(visitor.game_id)
        return self._reading(game, phase, self._rows(game, phase, raw), self._stamp.clock.now())

    def enter(self, visitor: Visitor, phase: PhaseId, raw: bytes) -> SheetReading:
        host = visitor.as_host()
        found = self._rows(self._games.copy_of(visitor.game_id), phase, raw)
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(host)
            reading = self._reading(game, phase, found, stamp.at)
            _check(reading)
            for row in reading.rows:
                if row.player and row.status == "read":
                    game.submit(row.player, phase, row.move, self._rules, stamp, text=row.text)
            game.close_if_due(self._rules, stamp)
        return reading.model_copy(update={"entered": True})

    def _rows(self, game: Game, phase: PhaseId, raw: bytes) -> Rows:
        return unlocked(
            ("moves", phase, raw),
            lambda: rows_of(self._files.read(raw), game.state, self._rules, phase),
        )

    def _reading(self, game: Game, phase: PhaseId, found: Rows, at: datetime) -> SheetReading:
        movers = guards.in_time(game.state, phase, at).choices
        rows = [self._row(game, phase, row, at) for row in found.rows]
        read = {row.player for row in rows if row.status == "read"}
        return SheetReading(
            phase=phase,
            ok=not any(row.fault for row in rows),
            entered=False,
            rows=rows,
            missing=[seat for seat in movers if seat not in read],
            replacing=[s for s in movers if s in read and s in game.state.progress.moves],
            ignored_columns=found.ignored_columns,
        )

    def _row(self, game: Game, phase: PhaseId, row: Row, at: datetime) -> SheetRow:
        shown: Json = {"row": row.number, "player": row.player}
        shown["text"] = row.text[: limits.TEXT_LENGTH]
        if row.fault or row.player is None:
            return SheetRow(**shown, status="fault", fault=row.fault)
        if not row.counts:
            status: Literal["replaced", "blank"] = "replaced" if row.replaced_by else "blank"
            return SheetRow(**shown, status=status, replaced_by=row.replaced_by)
        try:
            understood = understand(game, row.player, phase, row.text, self._rules, at)
        except IllegalMove as fault:
            return SheetRow(**shown, status="fault", fault=fault.detail)
        return SheetRow(**shown, status="read", move=understood.move, reading=understood.reading)


def _check(reading: SheetReading) -> None:
    if faults := [f"Row {row.row}: {row.fault}" for row in reading.rows if row.fault]:
        detail = "\n".join(["Nothing was entered.", *faults[:_FAULTS_SHOWN]])
        raise Invalid("bad_sheet", detail, rows=reading.model_dump(mode="json")["rows"])
    if not any(row.status == "read" for row in reading.rows):
        raise BadSheet(f"The sheet holds no moves for {reading.phase}.")
