"""Workbooks as files. A stored one is not checked again, so that it always opens."""

import math
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress

from application.sizes import MAX_PART_VALUES, excess
from application.slow_work import unlocked
from application.workbooks.ports import WorkbookFiles
from domain.errors import Invalid
from domain.log import hashing
from domain.model import Json, Seat
from domain.names import fold
from domain.own import headings
from domain.own.definition import Definition
from domain.own.workbook.filling import is_dealers
from domain.own.workbook.layout import headings_in
from domain.own.workbook.plan import check_headings
from domain.own.workbook.reach import check_reach, is_read
from domain.own.workbook.reading import as_text
from domain.workbooks.calculator import Calculator, CellError, Job, Uncalculable, Value, Values
from domain.workbooks.cells import Address
from domain.workbooks.checks import check_workbook


class Workbooks:
    def __init__(self, files: WorkbookFiles, calculator: Calculator) -> None:
        self._files = files
        self._calculator = calculator

    def admit(self, given: Json, seats: Sequence[Seat] = ()) -> Json:
        """The definition with its workbook as it is stored. Raises `Invalid`, naming the cell."""
        key = hashing.sha256([repr(given), len(seats)])
        if given.get("workbook") is not None:
            return unlocked(key, lambda: self._checked(given, len(seats)).written())
        if excess(given, MAX_PART_VALUES):  # Its faults may be too many to list under a lock.
            unlocked(key, lambda: Definition.read(given))
        return given

    def file_of(self, job: Job) -> bytes:
        """With its values, for a viewer that calculates nothing, unless they cannot be had."""
        return self._files.write(job.workbook, job.written, self.values_of(job) or None)

    def values_of(self, job: Job) -> Values:
        """Of every tab, or of none if the workbook runs too long."""
        with suppress(Uncalculable):
            every = tuple(tab.name for tab in job.workbook.tabs)
            return self._calculator.calculate(Job(job.workbook, job.written, every))
        return {}

    def _checked(self, given: Json, players: int) -> Definition:
        saved: Values = {}
        if (raw := _file_in(given["workbook"])) is not None:
            workbook, saved = self._files.read(raw)
            given = given | {"workbook": workbook.model_dump(mode="json")}
        definition = Definition.read(given)
        check_workbook(definition.layout.workbook)
        check_headings(definition)
        check_reach(definition, players)
        if any(saved.values()):
            self._check_saved(definition, saved, players)
        return definition

    def _check_saved(self, definition: Definition, saved: Values, players: int) -> None:
        """Where the engine and the host's program differ, the host's is what they meant."""
        layout = definition.layout
        remembered = filter(None, map(layout.workbook.tab, layout.remembered_tabs.values()))
        whole = [tab.name for tab in remembered]
        wanted = tuple({layout.round.name, *whole})
        found = self._calculator.calculate(Job(layout.workbook, {}, wanted))
        read = [(tab, cell) for tab in whole for cell in saved.get(tab, ())]
        read += [(layout.round.name, cell) for cell in _read(definition, saved, found, players)]
        for tab, cell in read:
            was, now = saved.get(tab, {}).get(cell), found.get(tab, {}).get(cell)
            if not _is_same(was, now):
                detail = (
                    f"Cell {tab}!{cell}: your file shows {_shown(was)}, but its formula gives "
                    f"{_shown(now)} here. Recalculate and save it again. If they still differ, "
                    "write that formula, or one that it uses, in another way."
                )
                raise Invalid("bad_workbook", detail, cell=f"{tab}!{cell}")


def _file_in(workbook: object) -> bytes | None:
    if isinstance(workbook, str):
        why = 'A server cannot open a file. Upload it, or give it as {"base64": "..."}.'
        raise Invalid("bad_definition", f"'workbook': {why}", place="workbook")
    if not (isinstance(workbook, dict) and workbook.keys() == {"base64"}):
        return None
    try:
        return b64decode("".join(workbook["base64"].split()), validate=True)
    except (ValueError, AttributeError):
        raise Invalid("bad_workbook", "'workbook.base64' is not a file in base64.") from None


def _read(definition: Definition, saved: Values, found: Values, players: int) -> Iterator[str]:
    """In the rows of the file's sample players, or failing those, of the game's."""
    layout = definition.layout
    cells, now = saved.get(layout.round.name, {}), found.get(layout.round.name, {})
    named = headings_in(now) | headings_in(cells)
    whose = {column for column, heading in named.items() if fold(heading) == fold(headings.PLAYER)}
    sampled = (at for at in map(Address.of, now) if at.column in whose and now[str(at)] != "")
    last = max((at.row for at in sampled if at.row > 1), default=max(players, 1) + 1)
    for row in range(2, last + 1):
        for column, heading in named.items():
            is_used = is_read(definition, heading) or fold(heading) in layout.remembered_columns
            cell = str(Address(row, column))
            if is_used and not is_dealers(definition, heading) and cell in cells:
                yield cell


def _is_same(was: Value, now: Value) -> bool:
    """Programs differ in their errors' names, and LibreOffice may save a truth value as 1 or 0."""
    if isinstance(was, int | float) and isinstance(now, int | float):
        return math.isclose(was, now, rel_tol=1e-9, abs_tol=1e-9)
    if isinstance(was, CellError) and isinstance(now, CellError):
        return True
    return was == now or not (was or now)


def _shown(value: Value) -> str:
    text = as_text(value)[:80]
    return "a blank" if not text else f"the text '{text}'" if isinstance(value, str) else text
