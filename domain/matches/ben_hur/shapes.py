"""What the picture is drawn with: places on the page, and SVG for each kind of mark."""

import cmath
from collections.abc import Iterable
from typing import NamedTuple
from xml.sax.saxutils import escape

from domain.matches.ben_hur.options import Piece

INK, FAINT, PAPER = "#1c1b22", "#a9a5b3", "#fffdf7"
FONT = "DejaVu Sans, Verdana, sans-serif"
_NOT_XML = dict.fromkeys([0xFFFE, 0xFFFF])

Spot = complex
"""A place on the page, or a step across it: x is the real part and y, downwards, the imaginary."""


class Look(NamedTuple):
    """Each piece has a shape of its own, so that colour is never needed to tell them apart."""

    sides: int
    turned: float
    reach: float
    fill: str
    stroke: str


LOOKS: dict[Piece, Look] = {
    "fire": Look(3, 0, 1.35, "#ffab91", "#c43e00"),
    "water": Look(36, 0, 0.95, "#9fd3f7", "#0067a8"),
    "earth": Look(4, 45, 1.2, "#a8dfb4", "#17753c"),
    "air": Look(4, 0, 1.2, "#fbe88a", "#8a6d00"),
    "aether": Look(6, 30, 1.08, "#dcbcf2", "#7b3fa6"),
}


def towards(degrees: float, length: float) -> Spot:
    """A step, clockwise from straight up."""
    return cmath.rect(length, (degrees - 90) * cmath.pi / 180)


def unit(step: Spot) -> Spot:
    return step / abs(step)


def as_text(words: str) -> str:
    return escape(words.translate(_NOT_XML))


def text(at: Spot, words: str, size: float, *, centred: bool = False, bold: bool = False) -> str:
    """`at` is level with the middle of the letters."""
    return (
        f'<text x="{at.real:.1f}" y="{at.imag + size * 0.36:.1f}" font-size="{size:g}" '
        f'text-anchor="{"middle" if centred else "start"}" '
        f'font-weight="{"bold" if bold else "normal"}" fill="{INK}">{as_text(words)}</text>'
    )


def line(spots: Iterable[Spot], colour: str, width: float, dashes: str = "none") -> str:
    return (
        f'<polyline points="{_points(spots)}" fill="none" stroke="{colour}" '
        f'stroke-width="{width:g}" stroke-dasharray="{dashes}" stroke-linejoin="round"/>'
    )


def disc(at: Spot, radius: float, fill: str, stroke: str = "none") -> str:
    return (
        f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius:g}" fill="{fill}" '
        f'stroke="{stroke}" stroke-width="2"/>'
    )


def arrowhead(tip: Spot, heading: Spot, size: float, colour: str) -> str:
    corners = [tip, *(tip - heading * size * complex(1, side) for side in (0.55, -0.55))]
    return f'<polygon points="{_points(corners)}" fill="{colour}" stroke="{PAPER}"/>'


def figure(piece: Piece, at: Spot, size: float) -> str:
    look = LOOKS[piece]
    turns = (look.turned + 360 * corner / look.sides for corner in range(look.sides))
    corners = _points(at + towards(turn, size * look.reach) for turn in turns)
    return f'<polygon points="{corners}" fill="{look.fill}" stroke="{INK}" stroke-width="2"/>'


def cross(at: Spot, size: float) -> str:
    return "".join(line([at - arm * size, at + arm * size], INK, 2.5) for arm in (1 + 1j, 1 - 1j))


def _points(spots: Iterable[Spot]) -> str:
    return " ".join(f"{spot.real:.1f},{spot.imag:.1f}" for spot in spots)
