"""Draws the coloured pyramid. Each colour has a mark too, so it reads without colour."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.matches.human_pyramid.board import Board, Box
from domain.matches.human_pyramid.model import ROUNDS, Climb, Colour
from domain.rules.match import Scene

_FONT = "DejaVu Sans, Verdana, sans-serif"
_INK, _PAPER, _LINE, _OWN = "#1b1b1f", "#fbfaf6", "#6b6b73", "#1646c8"
_BOX_WIDTH, _BOX_HEIGHT, _COLUMN, _ROW = 54, 46, 68, 72
_NARROWEST, _MARGIN, _HEADING, _KEY_ROW = 360, 10, 58, 27


class Look(NamedTuple):
    fill: str
    ink: str
    mark: str
    """A path around the origin, stroked with round ends."""
    weight: float
    meaning: str


_LOOKS: dict[Colour, Look] = {
    "black": Look("#222226", "#ffffff", "M0 0h.01", 8, "one scored, or only Blocks"),
    "green": Look("#17753a", "#ffffff", "M-6 0h.01M6 0h.01", 8, "two or more scored"),
    "red": Look("#c1272d", "#ffffff", "M-4-4l8 8M4-4l-8 8", 2.5, "chosen, not supported"),
    "yellow": Look("#ffe27a", _INK, "M-5 0h10", 1.5, "not filled"),
}


def picture(scene: Scene) -> str:
    board: Board = scene.options.board
    heading, colours = _shown(scene)
    sent = scene.moves.get(scene.seat, {}) if scene.seat else {}
    own = Climb.model_validate(sent) if "box" in sent else None
    width = max(_NARROWEST, max(map(len, board.rows)) * _COLUMN + 2 * _MARGIN)
    centres = {
        box: (width // 2 + (2 * place + 1 - len(row)) * _COLUMN // 2, depth * _ROW + _ROW // 2)
        for depth, row in enumerate(board.rows)
        for place, box in enumerate(row)
    }
    shapes = list(_lines(board, centres))
    for box, (x, y) in centres.items():
        shapes.append(_group(x, y, _box(box, _LOOKS[colours.get(str(box), "yellow")], own)))
    # A wide board is shown shrunk, so its heading and key grow to keep their size on a phone.
    zoom = width / _NARROWEST
    key = list(_key(own))
    foot = _HEADING * zoom + len(board.rows) * _ROW
    height = round(foot + (len(key) * _KEY_ROW + 2 * _MARGIN) * zoom)
    title = _text(_NARROWEST // 2, 26, "Human Pyramid", 19, bold=True)
    title += _text(_NARROWEST // 2, 47, heading, 15)
    legend = "".join(_group(38, 20 + i * _KEY_ROW, row) for i, row in enumerate(key))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="{_FONT}">'
        f"<title>Human Pyramid. {heading}</title>"
        f"<desc>{', '.join(f'{box} {colour}' for box, colour in colours.items())}</desc>"
        f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>'
        f"{_group(0, 0, title, zoom)}{_group(0, _HEADING * zoom, ''.join(shapes))}"
        f"{_group(0, foot, legend, zoom)}</svg>"
    )


def _shown(scene: Scene) -> tuple[str, dict[str, Colour]]:
    """An open round shows an empty board; the phases after the rounds show the last one."""
    number = {f"round-{n}": n for n in range(1, ROUNDS + 1)}.get(scene.phase)
    if number and not scene.resolved:
        return f"Round {number}: the board starts empty", {}
    return f"After round {number or ROUNDS}", scene.facts.get("colours", {})


def _lines(board: Board, centres: dict[Box, tuple[int, int]]) -> Iterator[str]:
    """A line that passes a row goes through a gap, so it never seems to end at the wrong box."""
    edge, half = _BOX_HEIGHT // 2, _COLUMN // 2
    for box, (x, y) in centres.items():
        for to_x, to_y in (centres[lower] for lower in board.under[box]):
            points = [(x, y + edge)]
            for row in board.rows[y // _ROW + 1 : to_y // _ROW]:
                level = centres[row[0]][1]
                aim = x + (to_x - x) * (level - y) / (to_y - y)
                gaps = [centres[each][0] + side for each in row for side in (-half, half)]
                _, gap = min((abs(each - aim), each) for each in gaps)
                points += [(gap, level - edge - 4), (gap, level + edge + 4)]
            path = " ".join(f"{px},{py}" for px, py in [*points, (to_x, to_y - edge)])
            yield f'<polyline points="{path}" fill="none" stroke="{_LINE}" stroke-width="2"/>'


def _box(box: Box, look: Look, own: Climb | None) -> str:
    size = min(20, 68 // len(str(box)))
    drawn = _rect(_BOX_WIDTH, _BOX_HEIGHT, look.fill, _INK)
    drawn += _text(0, 3, str(box), size, look.ink, bold=True) + _group(0, 14, _mark(look))
    if own and box == own.box:
        drawn += _rect(_BOX_WIDTH + 8, _BOX_HEIGHT + 8, "none", _OWN, 3)
        drawn += _group(-12, -26, _tag("YOU"))
    if own and box in own.blocks:
        drawn += _group(21, -26, _tag("B"))
    return drawn


def _key(own: Climb | None) -> Iterator[str]:
    rows = [
        (_rect(34, 20, look.fill, _INK) + _mark(look), f"{colour.title()}: {look.meaning}")
        for colour, look in _LOOKS.items()
    ]
    if own:
        rows.append((_tag("YOU"), "Your box"))
    if own and own.blocks:
        rows.append((_tag("B"), "Your Block"))
    for sample, meaning in rows:
        yield sample + _text(28, 5, meaning, 15, anchor="start")


def _mark(look: Look) -> str:
    return (
        f'<path d="{look.mark}" fill="none" stroke="{look.ink}" stroke-width="{look.weight}" '
        'stroke-linecap="round"/>'
    )


def _tag(word: str) -> str:
    label = _text(0, 4, word, 12, "#ffffff", bold=True)
    return _rect(10 * len(word) + 10, 18, _OWN, _PAPER) + label


def _rect(width: int, height: int, fill: str, stroke: str, weight: int = 1) -> str:
    return (
        f'<rect x="{-width // 2}" y="{-height // 2}" width="{width}" height="{height}" rx="6" '
        f'fill="{fill}" stroke="{stroke}" stroke-width="{weight}"/>'
    )


def _text(
    x: int,
    y: int,
    words: str,
    size: int,
    ink: str = _INK,
    *,
    bold: bool = False,
    anchor: str = "middle",
) -> str:
    """Only numbers and this module's own words are drawn, so nothing needs escaping."""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="{"bold" if bold else "normal"}" '
        f'text-anchor="{anchor}" fill="{ink}">{words}</text>'
    )


def _group(x: float, y: float, content: str, zoom: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({zoom:g})">{content}</g>'
