"""Scoring a phase by hand: its round sheet, what the scores would tell each viewer, and entry."""

import csv
import io
from collections.abc import Mapping
from typing import Literal

from pydantic import Field
from rapidfuzz.distance import OSA

from application.accounts.callers import Visitor
from application.game.hosting import CloseResult, close_result
from application.game.previews import check_digest
from application.game.queries import GameQueries, Viewpoint
from application.game.store import GameStore
from application.game.told import AllTold, all_told
from application.ports import Stamper
from application.sheets.exports import MEDIA_TYPES, Download
from application.sheets.grid import Spreadsheets
from application.sheets.scores import scores_in
from application.slow_work import unlocked
from application.workbooks.files import Workbooks
from domain.errors import Invalid, NotFound
from domain.game.game import Game
from domain.game.rulings import Ruling
from domain.log import hashing
from domain.log.event import Stamp
from domain.model import Model, PhaseId, Seat
from domain.names import fold
from domain.own.headings import points_label
from domain.own.round_sheet import RoundSheet, round_sheet
from domain.own.scores import Scores
from domain.own.workbook.calculating import calculate
from domain.own.workbook.reading import Calculated
from domain.rules.entries import Result
from domain.rules.match import Catalogue
from domain.workbooks.calculator import Job, Values
from projections.game.round_sheet import SheetPhase, as_table, sheet_phase
from projections.game.visible import StoredRevision


class SheetNotes(Model):
    """What may be a slip in a sheet, though it is no reason to refuse it."""

    left_out: list[Seat] = Field(description="They have no row, and score nothing")
    ignored_columns: list[str]
    cautions: list[str] = Field(description="Headings that are one slip from one of Dealer's")


class ScoresPreview(AllTold, SheetNotes):
    phase: PhaseId
    next_phase: PhaseId | None
    movers: list[Seat] = Field(description="Who would move in the next phase")
    result: Result | None
    digest: str


def _notes(scores: Scores, phase: SheetPhase) -> SheetNotes:
    """Over a workbook, a player who has no row keeps what the workbook gave."""
    sheet, first = phase.round_sheet(), phase.table.seats[0]
    unscored = () if phase.opening.calculated else sheet.written
    known = {fold(each) for each in (*sheet.written[first], *sheet.scored[first])}
    ignored = [
        each for each in scores.in_order() if fold(each) not in known and not points_label(each)
    ]
    return SheetNotes(
        left_out=[seat for seat in unscored if seat not in scores.rows],
        ignored_columns=ignored,
        cautions=[
            f"The column '{heading}' is not read. Did you mean '{meant}'?"
            for heading in ignored
            for meant in sheet.scored[first]
            if not scores.heading(meant) and OSA.distance(fold(heading), fold(meant)) == 1
        ],
    )


class Scoring:
    def __init__(
        self,
        games: GameStore,
        queries: GameQueries,
        files: Spreadsheets,
        workbooks: Workbooks,
        rules: Catalogue,
        stamp: Stamper,
    ) -> None:
        self._games = games
        self._queries = queries
        self._files = files
        self._workbooks = workbooks
        self._rules = rules
        self._stamp = stamp

    def round_sheet(
        self, visitor: Visitor, phase: PhaseId, revision: int | None = None
    ) -> RoundSheet:
        return self._phase(visitor, phase, revision).round_sheet()

    def _phase(self, visitor: Visitor, phase: PhaseId, revision: int | None) -> SheetPhase:
        view, stored = self._queries.host_view(visitor), self._queries.whole(visitor, revision)
        if stored.revision.number == view.revision:
            waiting = {seat: each.move for seat, each in view.submissions.items()}
        else:
            sent = self._queries.audit(visitor, phase, Viewpoint(revision)).submissions
            waiting = {each.player: each.move for each in sent if each.fate == "waiting"}
        return sheet_phase(stored, phase, waiting, view.set_aside)

    def download(
        self,
        visitor: Visitor,
        phase: PhaseId,
        kind: Literal["csv", "xlsx"],
        revision: int | None = None,
        tab: Literal["round", "actions"] = "round",
    ) -> Download:
        """An xlsx has every tab."""
        found = self._phase(visitor, phase, revision)
        if kind == "xlsx" and found.opening.calculated:
            content = self._workbooks.file_of(found.job())
        elif kind == "xlsx":
            content = self._files.xlsx(
                as_table(found.round_sheet()), *filter(None, [found.actions()])
            )
        elif table := as_table(found.round_sheet()) if tab == "round" else found.actions():
            content = self._files.csv(table)
        else:
            raise NotFound("no_actions", "This match has no actions.")
        name = f"round-sheet-{visitor.game_id}-{phase.encode('ascii', 'ignore').decode()}.{kind}"
        return Download(name, MEDIA_TYPES[kind], content)

    def as_pasted(self, sheet: RoundSheet) -> str:
        """Tab-separated, with the CSV's guard against formulas. What a player wrote is put on
        one line, since a program that ignores quotes would start a cell at its tab or break."""
        written = {
            seat: {k: " ".join(v.split()) if isinstance(v, str) else v for k, v in row.items()}
            for seat, row in sheet.written.items()
        }
        guarded = self._files.csv(as_table(sheet._replace(written=written))).decode("utf-8-sig")
        out = io.StringIO()
        rows = csv.reader(io.StringIO(guarded, newline=""))
        csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
        return out.getvalue()

    def standing(self, visitor: Visitor, phase: PhaseId) -> Scores | None:
        stored = self._queries.whole(visitor)
        resolved = filter(None, (*stored.revision.played, stored.revision.held))
        played = next((each for each in resolved if each.id == phase), None)
        if played and played.opening.calculated:
            done = sheet_phase(stored, phase, {}).calculation()
            return done.scores if done else None
        return Scores.model_validate(played.scores) if played and played.scores else None

    def attempted(self, visitor: Visitor, phase: PhaseId) -> tuple[RoundSheet, Scores]:
        """What the workbook gives, errors and all, for a phase that it could not score."""
        found = self._phase(visitor, phase, None)
        table, moves, missed = found.table, found.moves, found.missed

        def run(job: Job) -> Values:
            return {job.wanted[0]: {}} | self._workbooks.values_of(job)

        try:
            scores = calculate(table, moves, missed, None, run).scores
        except Invalid:  # The column Illegal is at fault.
            job = found.job()
            scores = Calculated.of(run(job)[job.wanted[0]], table.seats, None)
        return round_sheet(table, moves, missed, scores), scores

    def notes(self, visitor: Visitor, phase: PhaseId, scores: Scores) -> SheetNotes:
        return _notes(scores, self._phase(visitor, phase, None))

    def read(self, visitor: Visitor, raw: bytes) -> Scores:
        return self._read_all(visitor, (raw,))[0]

    def _read_all(self, visitor: Visitor, files: tuple[bytes, ...]) -> list[Scores]:
        setup = self._queries.whole(visitor).setup
        return unlocked(
            ("scores", files), lambda: [scores_in(self._files.read(raw), setup) for raw in files]
        )

    def with_sheets(
        self, visitor: Visitor, ruling: Ruling, sheets: Mapping[PhaseId, str]
    ) -> Ruling:
        files = tuple(text.encode(errors="replace") for text in sheets.values())
        read = self._read_all(visitor, files) if files else []
        given = {p: each.model_dump(mode="json") for p, each in zip(sheets, read, strict=True)}
        return ruling.model_copy(update={"scores": ruling.scores | given})

    def preview(self, visitor: Visitor, phase: PhaseId, scores: Scores) -> ScoresPreview:
        stamp = self._stamp(visitor.as_host())
        return self._try(self._games.copy_of(visitor.game_id), phase, scores, stamp)

    def score(
        self, visitor: Visitor, phase: PhaseId, scores: Scores, digest: str | None = None
    ) -> CloseResult:
        """Publishes the outcome, unless the game holds outcomes for review."""
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(host)
            if digest is not None:
                check_digest(digest, self._try(game.copy(), phase, scores, stamp).digest)
            game.score(phase, scores.model_dump(mode="json"), self._rules, stamp)
        return close_result(game.state, phase)

    def _try(self, game: Game, phase: PhaseId, scores: Scores, stamp: Stamp) -> ScoresPreview:
        before = game.state.revision
        game.score(phase, scores.model_dump(mode="json"), self._rules, stamp)
        if game.state.revision.held:
            game.publish(phase, self._rules, stamp)
        setup, after = game.state.setup, game.state.revision
        sheet = sheet_phase(StoredRevision(setup=setup, revision=after), phase, {})
        draft = ScoresPreview(
            phase=phase,
            next_phase=after.current.phase if after.current else None,
            movers=list(after.current.choices) if after.current else [],
            result=after.result,
            digest="",
            **dict(all_told(setup, before, after, phase)),
            **dict(_notes(scores, sheet)),
        )
        moves = {seat: each.move for seat, each in after.played[-1].moves.items()}
        return draft.model_copy(
            update={"digest": hashing.sha256([draft.model_dump(mode="json"), moves])}
        )
