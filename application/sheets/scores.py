"""Finds a host's scores in a sheet: its heading row, and whose each row is."""

import csv
import io
import re
from collections.abc import Collection, Sequence

from application.sheets.grid import BadSheet, Grid, Sheet
from domain import limits
from domain.game.setup import Setup
from domain.model import Seat
from domain.names import fold, no_such_player
from domain.own import headings
from domain.own.scores import Scores
from domain.workbooks.cells import letters

_TITLE_ROWS = 20
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean):?")
_GUARDED = ("'=", "'+", "'-", "'@")
"""A download puts an apostrophe before text that a spreadsheet would run."""


def scores_in(sheet: Sheet, setup: Setup) -> Scores:
    grid, top = _header(sheet)
    if grid.fault:
        raise BadSheet(grid.fault)
    header = [" ".join(_text(cell).split()) for cell in grid.rows[top]]
    folded = [fold(each) for each in header]
    whose, kept, repeated = folded.index(fold(headings.PLAYER)), {}, {}
    for index, heading in enumerate(header):
        is_checked = folded[index] in map(fold, (headings.ROUND, headings.STEP))
        first = folded.index(folded[index])
        if first != index and (first == whose or headings.is_read(heading)):
            cells = f"{letters(first + 1)}{top + 1} and {letters(index + 1)}{top + 1}"
            raise BadSheet(f"Cells {cells} both say '{heading[:80]}'. Keep one such column.")
        if len(heading) > limits.FIELD_LABEL_LENGTH and headings.is_read(heading):
            most = limits.FIELD_LABEL_LENGTH
            raise BadSheet(
                f"Cell {letters(index + 1)}{top + 1}: keep a heading to {most} characters."
            )
        if not 0 < len(heading) <= limits.FIELD_LABEL_LENGTH:
            continue
        if first != index:
            repeated[header[first]] = letters(index + 1)
        elif is_checked or not headings.is_written(heading):
            kept[heading] = index
    rows = _players_rows(
        grid, top, whose, setup, [i for h, i in kept.items() if headings.is_read(h)]
    )
    for number in rows.values():
        if any(grid.rows[number - 1][len(header) :]):
            raise BadSheet(
                f"Row {number} has more cells than there are headings. "
                "If a cell holds a comma, put it in quotes."
            )
    return Scores(
        columns={heading: letters(index + 1) for heading, index in kept.items()},
        rows=rows,
        cells={
            seat: {h: text for h, i in kept.items() if (text := _cell(grid.rows[number - 1], i))}
            for seat, number in rows.items()
        },
        decimal_comma=grid.separator != ",",
        repeated=repeated,
    )


def as_text(scores: Scores) -> str:
    """A sheet that reads as the same scores."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t" if scores.decimal_comma else ",", lineterminator="\n")
    writer.writerow([headings.PLAYER, *scores.in_order()])
    for seat in sorted(scores.rows, key=scores.rows.__getitem__):
        writer.writerow([seat, *(scores.as_given(seat, each) for each in scores.in_order())])
    return out.getvalue()


def _header(sheet: Sheet) -> tuple[Grid, int]:
    """The tab `Round`, or else the reading under which most headings make sense."""
    found = []
    for grid in sheet:
        for top, row in enumerate(grid.rows[:_TITLE_ROWS]):
            if fold(headings.PLAYER) in map(fold, row):
                known = sum(headings.is_read(cell) or headings.is_written(cell) for cell in row)
                found.append(((fold(grid.tab or "") == "round", known, len(row)), grid, top))
    if not found:
        raise BadSheet("No column is headed 'Player'. Copy the sheet with its row of headings.")
    _, grid, top = max(found, key=lambda each: each[0])
    tabs = {each.tab for _, each, _ in found}
    if len(tabs) > 1 and fold(grid.tab or "") != "round":
        raise BadSheet("Several tabs have a column 'Player'. Call the one with the scores 'Round'.")
    return grid, top


def _players_rows(
    grid: Grid, top: int, whose: int, setup: Setup, read: Sequence[int]
) -> dict[Seat, int]:
    """Nothing is read below the last player."""
    seats = {
        fold(name): seat
        for seat in setup.seats
        for name in (seat, setup.names.get(seat, seat), *setup.aliases.get(seat, ()))
    }
    named = [n for n in range(top + 2, len(grid.rows) + 1) if _cell(grid.rows[n - 1], whose)]
    while named and _is_summary(fold(_cell(grid.rows[named[-1] - 1], whose)), seats):
        named.pop()
    rows: dict[Seat, int] = {}
    for number in range(top + 2, max(named, default=0) + 1):
        row, cell = grid.rows[number - 1], f"Cell {letters(whose + 1)}{number}"
        if not (name := _cell(row, whose)):
            if any(_cell(row, index) for index in read):
                raise BadSheet(f"{cell} names no player, yet its row holds scores.")
        elif (seat := seats.get(fold(name)) or seats.get(fold(name.removeprefix("@")))) is None:
            raise BadSheet(f"{cell}: {no_such_player(name, setup.seats)}")
        elif rows.setdefault(seat, number) != number:
            raise BadSheet(f"{cell}: {seat} is in row {rows[seat]} too. Give each player one row.")
    return {seat: rows[seat] for seat in setup.seats if seat in rows}


def _is_summary(name: str, seats: Collection[str]) -> bool:
    """Any other name below the players may be a misspelt one, and is refused."""
    return name not in seats and _SUMMARY.fullmatch(name) is not None


def _cell(row: Sequence[str], index: int) -> str:
    return _text(row[index]) if index < len(row) else ""


def _text(cell: str) -> str:
    text = cell.replace("\r\n", "\n").strip()
    return text[1:] if text.startswith(_GUARDED) else text
