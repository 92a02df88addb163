"""The form that takes a phase's scores: a sheet that is pasted or uploaded, or else a grid."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, TypeAlias

from flask import request

from api.http.context import dealer
from api.web.forms.filling import Filled, Upload, key_of, uploads
from api.web.game.changed_cells import NOTHING_DIFFERS, cleared, differences
from api.web.game.context import GameContext
from api.web.game.drafts import Draft
from application.sheets.grid import BadSheet
from domain.errors import Conflict, Invalid
from domain.model import Json, PhaseId, Seat
from domain.own import headings as h
from domain.own.course import SETUP
from domain.own.round_sheet import RoundSheet
from domain.own.scores import Scores
from domain.prose import plain
from domain.rules.form import (
    Answers,
    ChooseOne,
    ChooseSeveral,
    Field,
    Form,
    FormFaults,
    Option,
    Text,
    options_of,
)
from domain.workbooks.cells import letters

Cells: TypeAlias = dict[str, dict[Seat, str]]
"""By heading."""

_SHEET = (
    Text("cells", "Paste the cells", lines=3, trimmed=False, longest=500_000, optional=True),
    Upload("file", "Or upload the file", optional=True, endings=".csv,.tsv,.txt,.xlsx,.ods,.zip"),
)
_TICKED = {h.MOVES_NEXT: "Who moves next", h.WINNER: "Winners", h.CANDIDATE: "Candidates"}
_NEXT = {"again": "Play this step again", "round": "The next round", "end": "End the match"}
_NOT_IN_A_ROW = (*_TICKED, h.NEXT, h.ANNOUNCEMENT, h.ILLEGAL, h.TOKENS)


class Grid:
    """The host's columns of a round sheet as fields, filled with what stands."""

    def __init__(self, here: GameContext, phase: PhaseId) -> None:
        scoring = dealer().sheets.scoring
        self.here, self.phase, self.seats = here, phase, here.view.players
        seen = here.visible.phase(phase)
        self.is_over_workbook, self.has_failed = (
            seen.calculated,
            seen.calculated and not seen.played,
        )
        self.sheet: RoundSheet
        self.standing: Scores | None
        if self.has_failed:
            self.sheet, self.standing = scoring.attempted(here.visitor, phase)
        else:
            self.sheet = scoring.round_sheet(here.visitor, phase)
            self.standing = scoring.standing(here.visitor, phase)
        self.shown: Cells = {
            heading: {seat: self._shown(seat, heading) for seat in self.seats}
            for heading in self.sheet.scored[self.seats[0]]
        }
        first, said = self.seats[0], next(filter(None, self.shown[h.NEXT].values()), "")
        self.shown[h.NEXT] = dict.fromkeys(self.seats, "") | {first: said}

    def fields(self) -> Iterator[Field]:
        for heading, cells in self.shown.items():
            if heading in _TICKED:
                ticked = [seat for seat in self.seats if cells[seat] == "TRUE"]
                yield ChooseSeveral(
                    key_of(heading), _TICKED[heading], options_of(self.seats), default=ticked
                )
            elif heading == h.NEXT:
                yield self._next_field(cells[self.seats[0]])
            else:
                for seat, text in cells.items():
                    if heading != h.ANNOUNCEMENT or text or seat == self.seats[0]:
                        yield Text(
                            self.name(seat, heading),
                            seat if heading in (h.ILLEGAL, h.TOKENS) else heading,
                            lines=2
                            if heading in (h.MESSAGE, h.ANNOUNCEMENT) or "\n" in text
                            else 1,
                            default=text,
                            optional=True,
                        )

    def name(self, seat: Seat, heading: str) -> str:
        is_shared = heading in (*_TICKED, h.NEXT)
        return key_of(heading) if is_shared else f"{key_of(heading)}-{key_of(seat)}"

    def scores(self, answers: Answers, file: bytes | None) -> Scores:
        typed = {
            heading: {seat: self._typed(answers, seat, heading) for seat in self.seats}
            for heading in self.shown
        }
        changed = [heading for heading in typed if typed[heading] != self.shown[heading]]
        pasted = answers.get("cells", "").encode(errors="replace")
        given = {"a file": file is not None, "pasted cells": pasted, "typed scores": changed}
        if len(sources := [name for name, is_given in given.items() if is_given]) > 1:
            detail = f"There are both {sources[0]} and {sources[1]}. Keep only what you mean."
            raise BadSheet(detail)
        if file is not None or pasted:
            read = dealer().sheets.scoring.read(self.here.visitor, file or pasted)
            is_over = self.is_over_workbook and self.standing
            # Text has each figure as it was shown. A spreadsheet's own file, a zip, has it whole.
            as_shown = not (file or b"").startswith(b"PK")
            return differences(read, is_over, self.sheet, as_shown) if is_over else read
        if self.is_over_workbook:
            if not changed:
                raise FormFaults({"": NOTHING_DIFFERS})
            return self._as_scores({each: self._changes(each, typed[each]) for each in changed})
        if self.standing and not changed:
            return self.standing
        # A column that is left out goes on following corrections of earlier phases.
        kept = [c for c in typed if c in changed or (self.standing and self.standing.heading(c))]
        return self._as_scores({heading: typed[heading] for heading in kept})

    def located(self, fault: str) -> dict[str, str]:
        """The field that a refusal of typed scores is about, with what to say beside it."""
        every = self._as_scores(self.shown)
        for heading in self.shown:
            for seat in self.seats:
                start = every.fault(seat, heading, "").detail.removesuffix(".")
                if fault.startswith(start) and (why := fault.removeprefix(start)):
                    return {self.name(seat, heading): why[0].upper() + why[1:]}
        return {}

    def _changes(self, heading: str, typed: dict[Seat, str]) -> dict[Seat, str]:
        """Any row's `Next` counts if the first is blank, so all of them are cleared together."""
        if heading == h.NEXT and not typed[self.seats[0]]:
            return dict.fromkeys(typed, cleared(heading))
        shown = self.shown[heading]
        return {
            s: "" if text == shown[s] else text or cleared(heading) for s, text in typed.items()
        }

    def _as_scores(self, cells: Cells) -> Scores:
        """Each cell has the place that it has in the workbook, or else in the round sheet."""
        order = [*self.sheet.written[self.seats[0]], *self.shown]
        places = {heading: letters(order.index(heading) + 1) for heading in cells}
        if self.is_over_workbook and (book := self.standing):
            places = {c: book.columns.get(book.heading(c) or "", at) for c, at in places.items()}
        return Scores(
            columns=places,
            rows={seat: number for number, seat in enumerate(self.seats, 2)},
            cells={s: {c: each[s] for c, each in cells.items() if each[s]} for s in self.seats},
            decimal_comma=self.standing is None or self.standing.decimal_comma,
        )

    def _shown(self, seat: Seat, heading: str) -> str:
        value, standing = self.sheet.scored[seat][heading], self.standing
        if standing and standing.has(seat, heading) and heading not in _TICKED:
            return standing.as_given(seat, heading)
        if self.has_failed and isinstance(value, str):
            return value  # Even among ticks, an error differs from whatever the host leaves there.
        if heading in _TICKED or isinstance(value, bool):
            return str(value is True).upper()
        return value or "" if value is None or isinstance(value, str) else plain(value)

    def _typed(self, answers: Answers, seat: Seat, heading: str) -> str:
        answer = answers.get(self.name(seat, heading), "")
        if heading in _TICKED:
            return str(seat in answer).upper()
        return "" if heading == h.NEXT and seat != self.seats[0] else str(answer)

    def _next_field(self, said: str) -> Field:
        steps = [each.name for each in dealer().queries.definition(self.here.visitor).steps]
        now = self.sheet.written[self.seats[0]][h.STEP]
        later = steps[steps.index(now) + 2 :] if isinstance(now, str) and now in steps else []
        ways = {name: f"Skip to {name}" for name in later if name} | _NEXT
        # After a round's last step, the next round is where going on leads.
        is_last = len(steps) == 1 or now in (steps[-1], SETUP)
        offered = dict.fromkeys([*(way for way in ways if not (is_last and way == "round")), said])
        options = tuple(Option(way, ways.get(way, way)) for way in offered if way)
        return ChooseOne(
            key_of(h.NEXT), "What comes next", options, default=said, optional=True, none="Go on"
        )


@dataclass(frozen=True, kw_only=True)
class ScoresForm(Form):
    """Reads as the scores' JSON."""

    template: ClassVar[str] = "parts/scores_form.html"
    grid: Grid

    def parts(self, filled: Filled) -> Json:
        """The groups that the template lays out, each as a form of its own."""
        grid, by_name = self.grid, {each.name: each for each in self.fields}
        has_sheet = bool(filled.file("file") or "".join(filled.typed.get("cells", ())).strip())
        faults = {name: why for name, why in filled.faults.items() if name in by_name}
        failure = grid.here.host_view.failure if grid.has_failed and not filled.posted else None
        fault = (filled.fault or failure or "").removeprefix(f"In {grid.phase}: ")
        fault = grid.here.naming.within(fault, grid.here.view.phases)
        located = {"cells": fault} if has_sheet else grid.located(fault)
        located = {name: why for name, why in located.items() if why and name in by_name}

        def part(*names: str) -> Filled:
            fields = tuple(by_name[name] for name in dict.fromkeys(names) if name in by_name)
            own = {name: why for name, why in (faults | located).items() if name in names}
            return replace(filled, form=Form(fields), faults=own)

        def columns(*wanted: str) -> Filled:
            return part(*(grid.name(seat, heading) for heading in wanted for seat in grid.seats))

        in_a_row = sorted(
            (heading for heading in grid.shown if heading not in _NOT_IN_A_ROW),
            key=lambda heading: (heading == h.MESSAGE, not h.is_read(heading)),
        )
        return {
            "fault": None if located or failure else fault,
            "round_sheet": dealer().sheets.scoring.as_pasted(grid.sheet),
            "sheet": part("cells", "file"),
            "rows": {s: part(*(grid.name(s, heading) for heading in in_a_row)) for s in grid.seats},
            "everyone": columns(h.ANNOUNCEMENT, h.NEXT),
            "movers": columns(h.MOVES_NEXT),
            "illegal": columns(h.ILLEGAL),
            "places": columns(h.WINNER, h.CANDIDATE),
            "tokens": columns(h.TOKENS),
        }


def scores_form(here: GameContext, phase: PhaseId, name: str) -> ScoresForm:
    """`name` is the one that the form is filled under."""
    grid = Grid(here, phase)

    def read(answers: Answers) -> Json:
        file = uploads().get(f"{name}:file")
        try:
            return grid.scores(answers, file.content if file else None).model_dump(mode="json")
        except FormFaults:
            raise
        except Invalid as refusal:
            raise FormFaults({"file" if file else "cells": refusal.detail}) from None

    return ScoresForm((*_SHEET, *grid.fields()), read, grid=grid)


def rescoring(here: GameContext) -> Draft:
    """With `keep`, it gives the same scores, which ends a second look."""
    phase = here.visible.phase(request.args.get("phase", "")).id
    name = here.naming.phase(phase)
    if (standing := dealer().sheets.scoring.standing(here.visitor, phase)) is None:
        raise Conflict("not_scored_by_hand", f"{name} has no scores to replace.")
    is_over_workbook = here.visible.phase(phase).calculated

    def ruling(scores: Json) -> Json:
        return {"type": "rescore", "phase": phase, "scores": {phase: scores}}

    if "keep" in request.args:
        kept = Scores(columns={}, rows={}, cells={}) if is_over_workbook else standing
        same = Form((), lambda _: kept.model_dump(mode="json"))
        stands = "They stand as they are, and need no second look."
        return Draft(same, ruling, title=f"Keep the scores of {name}", about=stands)
    about = "The cells that you change replace the workbook's." if is_over_workbook else None
    return Draft(scores_form(here, phase, "ruling"), ruling, title=f"Rescore {name}", about=about)
