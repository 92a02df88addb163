"""Draws a small star with one trip on it, for choosing a route by where it lands."""

from collections.abc import Mapping, Sequence

from domain.matches.ben_hur import shapes, star
from domain.matches.ben_hur.options import Piece
from domain.matches.ben_hur.shapes import FAINT, INK, LOOKS, PAPER, towards, unit

_SIZE, _OUTER = 200, 78
_CENTRE = complex(_SIZE / 2, _SIZE / 2 + 6)
_SPOTS = {
    point: _CENTRE + towards(36 * index, _OUTER * (0.382 if index % 2 else 1))
    for index, point in enumerate("ADEGJHIFBC")
}


def route_picture(piece: Piece, path: Sequence[str], others: Mapping[str, Piece]) -> str:
    """`others` are the other pieces, by the points that they stand on."""
    spots, colour = [_SPOTS[point] for point in path], LOOKS[piece].stroke
    heading = unit(spots[-1] - spots[-2])
    marks = [
        f'<rect width="{_SIZE}" height="{_SIZE}" fill="{PAPER}"/>',
        *(shapes.line((_SPOTS[point] for point in line), FAINT, 1.5) for line in star.LINES),
        *(
            shapes.text(spot + unit(spot - _CENTRE) * 18, point, 12, centred=True)
            for point, spot in _SPOTS.items()
        ),
        shapes.line([*spots[:-1], spots[-1] - heading * 16], colour, 5),
        *(shapes.figure(other, _SPOTS[point], 6) for point, other in others.items()),
        shapes.figure(piece, spots[0], 8),
        shapes.disc(spots[-1], 11, "none", INK),
        shapes.arrowhead(spots[-1] - heading * 7, heading, 16, colour),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIZE} {_SIZE}" '
        f'font-family="{shapes.FONT}">{"".join(marks)}</svg>'
    )
