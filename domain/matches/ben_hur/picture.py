"""Draws the star with its pieces and facings, and one phase's paths and removals."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from domain.matches.ben_hur import shapes, star
from domain.matches.ben_hur.model import ordinal
from domain.matches.ben_hur.options import PIECES, Board, Piece
from domain.matches.ben_hur.shapes import FAINT, INK, LOOKS, PAPER, text, towards, unit
from domain.model import Json, Seat
from domain.rules.match import Scene

WIDTH = 480
_CENTRE = complex(WIDTH / 2, 295)
_OUTER = 200
_INNER = _OUTER * 0.382  # Where a regular star's lines cross.
_SPOTS = {
    point: _CENTRE + towards(36 * index, _INNER if index % 2 else _OUTER)
    for index, point in enumerate("ADEGJHIFBC")
}
_KEY_TOP, _ROW = 530, 30
_LANES = {1: (8, "none"), 2: (-8, "11 5"), 4: (15, "4 4")}
"""For each move, how far its path runs beside the star's line, and its dashes."""


def picture(scene: Scene) -> str:
    board: Board = scene.facts.get("board", scene.options.board)
    moves, removals = _notes(scene, "move"), _notes(scene, "removal")
    heading = scene.phase.replace("-", " ").capitalize() + ("" if scene.resolved else ", open")
    rows = [*_piece_rows(scene, board), *_move_rows(scene, moves, removals)]
    height = _KEY_TOP + _ROW * len(rows)
    marks = [
        f"<title>{shapes.as_text(f'Star-Spangled Ben-Hur? {heading}')}</title>",
        f'<rect width="{WIDTH}" height="{height}" fill="{PAPER}"/>',
        text(18 + 28j, heading, 22, bold=True),
        *_star(),
        *(mark for move in moves for mark in _path(move)),
        *(mark for p in PIECES if p in board for mark in _piece(scene, p, board[p])),
        *_removed(removals),
        *(
            f'<g transform="translate(0 {_KEY_TOP + _ROW * index})">{row}</g>'
            for index, row in enumerate(rows)
        ),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}" role="img" font-family="{shapes.FONT}">{"".join(marks)}</svg>'
    )


def _notes(scene: Scene, rule: str) -> list[Json]:
    return [entry.data for entry in scene.entries if (entry.kind, entry.rule) == ("note", rule)]


def _star() -> Iterator[str]:
    for line in star.LINES:
        yield shapes.line((_SPOTS[point] for point in line), FAINT, 3)
    for point, spot in _SPOTS.items():
        yield shapes.disc(spot, 6, PAPER, INK)
        away = unit(spot - _CENTRE)
        # The two widest tips have no room outside them.
        beside = -40j if point in "BE" else away * 40
        yield text(spot + beside, point, 21, centred=True, bold=True)


def _path(move: Json) -> Iterator[str]:
    aside, dashes = _LANES[move["zone"]]
    colour = LOOKS[move["piece"]].stroke
    spots = [_SPOTS[point] for point in move["path"]]
    headings = [unit(end - start) for start, end in pairwise(spots)]
    lane = []
    for spot, into, out in zip(
        spots, headings[:1] + headings, headings + headings[-1:], strict=True
    ):
        lane.append(spot + unit(into + out) * 1j * aside)
    lane[-1] -= headings[-1] * 30
    yield shapes.line(lane, colour, 3.5, dashes)
    yield shapes.arrowhead(lane[-1] + headings[-1] * 7, headings[-1], 14, colour)
    yield shapes.disc(lane[0], 11, PAPER, colour)
    yield text(lane[0], str(move["zone"]), 15, centred=True, bold=True)


def _piece(scene: Scene, piece: Piece, stance: str) -> Iterator[str]:
    spot = _SPOTS[stance[0]]
    heading = unit(_SPOTS[stance[1]] - spot)
    yield shapes.line([spot, spot + heading * 32], INK, 5)
    yield shapes.arrowhead(spot + heading * 43, heading, 16, INK)
    yield shapes.figure(piece, spot, 19)
    yield text(spot, scene.options.name(piece)[:2], 15, centred=True, bold=True)


def _removed(removals: list[Json]) -> Iterator[str]:
    """Each is crossed out beside the point where it fell, clear of the lines and the letter."""
    fallen: Counter[str] = Counter()
    for removal in removals:
        point = removal["point"]
        spot, away = _SPOTS[point], unit(_SPOTS[point] - _CENTRE)
        inner = len(star.neighbours(point)) > 2
        aside = -away if inner else away * (-1j if point == "B" else 1j)
        at = spot + aside * (42 + 26 * fallen[point])
        fallen[point] += 1
        yield shapes.figure(removal["piece"], at, 11) + shapes.cross(at, 11)


def _piece_rows(scene: Scene, board: Board) -> Iterator[str]:
    places = scene.facts.get("places", {})
    owners: dict[Piece, Seat] = scene.facts.get("fallen", {}) | scene.facts.get("owners", {})
    for piece in PIECES:
        label = _short(scene.options.name(piece))
        if piece in owners:
            label += f" ({'you' if owners[piece] == scene.seat else _short(owners[piece])})"
        where = f"on {board[piece][0]} facing {board[piece][1]}" if piece in board else "removed"
        place = f", {ordinal(places[piece])}" if piece in places else ""
        mark = shapes.figure(piece, 30, 10) + ("" if piece in board else shapes.cross(30, 10))
        yield mark + _caption(54, f"{label}: {where}{place}")


def _move_rows(scene: Scene, moves: list[Json], removals: list[Json]) -> Iterator[str]:
    def name(piece: Piece) -> str:
        return _short(scene.options.name(piece))

    for move in moves:
        zone = move["zone"]
        words = f"{zone}: {name(move['piece'])} {'-'.join(move['path'])} on {move['route']}"
        words += "".join(f", removes {name(r['piece'])}" for r in removals if r["zone"] == zone)
        sample = shapes.line([16, 44], LOOKS[move["piece"]].stroke, 3.5, _LANES[zone][1])
        yield sample + _caption(54, words)
    if movers := scene.facts.get("movers"):
        won = ", ".join(f"{name(movers[zone])} {zone}" for zone in sorted(movers))
        yield _caption(18, f"{'Next to move' if scene.resolved else 'To move'}: {won}")


def _caption(left: float, words: str) -> str:
    """Long names make the letters smaller, so that the row stays on the page."""
    widths = sum(1 if letter in "MWmw" or not letter.isascii() else 0.6 for letter in words)
    return text(left, words, min(18, round((WIDTH - left - 8) / widths, 1)))


def _short(name: str, most: int = 14) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"
