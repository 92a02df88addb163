"""The board: its boxes, what each rests on, and why a host's own board is refused."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise
from typing import TypeAlias

Box: TypeAlias = int
Rows: TypeAlias = tuple[tuple[Box, ...], ...]
Supports: TypeAlias = Mapping[Box, tuple[Box, ...]]

DEFAULT_ROWS: Rows = ((999,), (100, 75), (36, 50, 40), (30, 24, 20, 16), (8, 0, 12, 3, 5))
STAND_INS = (75, 40, 16, 5)
MOST_BOXES = 210
"""A pyramid of 20 rows."""


@dataclass(frozen=True)
class Board:
    rows: Rows
    """Top row first. A box rests only on boxes in lower rows."""
    under: Supports
    """Every box, with those directly under it."""

    @property
    def boxes(self) -> list[Box]:
        return list(chain.from_iterable(self.rows))

    def supported(self, filled: Collection[Box]) -> set[Box]:
        """The boxes from which everything reachable downward is filled."""
        sound: set[Box] = set()
        for box in reversed(self.boxes):
            if all(lower in filled and lower in sound for lower in self.under[box]):
                sound.add(box)
        return sound


def build(rows: Rows | None, supports: Supports | None) -> Board:
    """Raises `ValueError` with the cause, in words for the host."""
    if supports is None:
        return _pyramid(DEFAULT_ROWS if rows is None else rows)
    named = list(dict.fromkeys(chain(supports, *supports.values())))
    boxes = _checked((tuple(named),) if rows is None else rows)
    if unknown := set(named) - set(boxes):
        raise ValueError(f"'supports' names box {min(unknown)}, which is not in 'rows'")
    for box, lower in supports.items():
        if (twice := repeated(lower)) is not None:
            raise ValueError(f"In 'supports', box {box} rests on box {twice} twice")
    under = {box: supports.get(box, ()) for box in boxes}
    stacked = _stacked(under)
    return Board(rows if rows and _runs_downward(rows, under) else stacked, under)


def repeated(boxes: Iterable[Box]) -> Box | None:
    return next((box for box, count in Counter(boxes).items() if count > 1), None)


def _pyramid(rows: Rows) -> Board:
    under: dict[Box, tuple[Box, ...]] = dict.fromkeys(_checked(rows), ())
    for number, (upper, lower) in enumerate(pairwise(rows), start=2):
        if len(lower) != len(upper) + 1:
            raise ValueError(
                f"Each row must be one box longer than the row above it, so row {number} needs "
                f"{len(upper) + 1}, not {len(lower)}. For another shape, give 'supports'"
            )
        under.update(zip(upper, pairwise(lower), strict=True))
    return Board(rows, under)


def _checked(rows: Rows) -> list[Box]:
    boxes = list(chain.from_iterable(rows))
    if not 1 <= len(boxes) <= MOST_BOXES:
        raise ValueError(f"A board has 1 to {MOST_BOXES} boxes, not {len(boxes)}")
    if () in rows:
        raise ValueError(f"Row {rows.index(()) + 1} has no boxes")
    if (twice := repeated(boxes)) is not None:
        raise ValueError(f"Box {twice} is on the board twice. All numbers must be different")
    return boxes


def _runs_downward(rows: Rows, under: Supports) -> bool:
    depth = {box: index for index, row in enumerate(rows) for box in row}
    return all(depth[box] < depth[lower] for box in under for lower in under[box])


def _stacked(under: Supports) -> Rows:
    """Rows for a shape that came without any: each box just above the highest that it rests on."""
    height: dict[Box, int] = {}
    try:
        for box in TopologicalSorter(under).static_order():
            height[box] = max((height[lower] + 1 for lower in under[box]), default=0)
    except CycleError as error:
        loop = " on ".join(str(box) for box in reversed(error.args[1]))
        raise ValueError(f"In 'supports', a box ends up resting on itself: {loop}") from None
    rows: list[tuple[Box, ...]] = []
    for level in range(max(height.values()), -1, -1):
        # Taken in the order in which the rows above name them, so that few lines cross.
        held = [lower for row in reversed(rows) for box in row for lower in under[box]]
        rows.append(tuple(box for box in dict.fromkeys([*held, *under]) if height[box] == level))
    return tuple(rows)
