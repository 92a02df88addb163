"""The star: its five lines, the routes that they make, and where a move on one ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

Point: TypeAlias = str
Stance: TypeAlias = str
"""A piece's point and then the point that it faces, as `JG`."""
Shape: TypeAlias = Literal[
    "corner triangle", "large triangle", "centre pentagon", "concave pentagon"
]

LINES = ("ACFI", "ADGJ", "BCDE", "BFHJ", "EGHI")
POINTS = tuple(sorted(set("".join(LINES))))
STANCES = frozenset(a + b for line in LINES for way in (line, line[::-1]) for a, b in pairwise(way))

_SHAPES: dict[tuple[int, bool], Shape] = {
    (3, False): "corner triangle",
    (3, True): "large triangle",
    (5, False): "centre pentagon",
    (5, True): "concave pentagon",
}
"""By the number of corners, and whether the outline has points between them."""


@dataclass(frozen=True)
class Trip:
    route: str
    path: tuple[Point, ...]
    """From the point that the piece leaves to the one that it stops on."""
    ends: Stance

    @property
    def lands(self) -> Point:
        return self.path[-1]


@dataclass(frozen=True)
class Route:
    name: str
    shape: Shape
    outline: str

    def allows(self, stance: Stance) -> bool:
        closed = self.outline + self.outline[0]
        return stance in closed or stance in closed[::-1]

    def trip(self, stance: Stance, steps: int) -> Trip:
        way = self.outline if stance in self.outline * 2 else self.outline[::-1]
        start = way.index(stance[0])
        *path, faces = (way[(start + step) % len(way)] for step in range(steps + 2))
        return Trip(self.name, tuple(path), path[-1] + faces)


def neighbours(point: Point) -> list[Point]:
    return [other for other in POINTS if point + other in STANCES]


def _outlines(walk: str) -> Iterator[str]:
    """Every way to close `walk` without touching a point twice, or one before its first."""
    for point in neighbours(walk[-1]):
        if point == walk[0] and len(walk) > 2:
            yield walk
        elif point > walk[0] and point not in walk:
            yield from _outlines(walk + point)


def _corners(outline: str) -> str:
    """The points where the outline turns, in order round it from the earliest letter."""
    ring = outline[-1] + outline + outline[0]
    bends = (ring[index : index + 3] for index in range(len(outline)))
    turns = "".join(bend[1] for bend in bends if not any(set(bend) <= set(s) for s in LINES))
    return min((way * 2)[i : i + len(way)] for way in (turns, turns[::-1]) for i in range(len(way)))


def _routes() -> tuple[Route, ...]:
    found = {_corners(outline): outline for point in POINTS for outline in _outlines(point)}
    return tuple(
        Route(name, shape, outline)
        for form, shape in _SHAPES.items()
        for name, outline in sorted(found.items())
        if (len(name), len(outline) > len(name)) == form
    )


ROUTES = _routes()


def named(corners: str) -> Route | None:
    """The route with these corners, in any order or letter case."""
    letters = sorted(corners.upper())
    return next((route for route in ROUTES if sorted(route.name) == letters), None)


def default_route(stance: Stance) -> Route:
    """Every step is on the centre pentagon or, failing that, on exactly one corner triangle."""
    return next(
        route
        for shape in ("centre pentagon", "corner triangle")
        for route in ROUTES
        if route.shape == shape and route.allows(stance)
    )
