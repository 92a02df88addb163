"""Which moves a round allows."""

from domain.errors import IllegalMove
from domain.matches.human_pyramid.board import repeated
from domain.matches.human_pyramid.model import BLOCK_PRICE, Climb, PyramidTable
from domain.model import Json, Seat


def choices(table: PyramidTable, seat: Seat) -> Json:
    board = table.options.board
    most_blocks = min(table.garnets[seat] // BLOCK_PRICE, len(board.boxes))
    return {
        "box": board.boxes,
        "blocks": board.boxes if most_blocks else [],
        "most_blocks": most_blocks,
        "block_price": BLOCK_PRICE,
        "rows": [list(row) for row in board.rows],
    }


def check(table: PyramidTable, move: Climb) -> int:
    boxes = table.options.board.under
    if move.box not in boxes:
        raise IllegalMove(f"There is no box {move.box}.")
    for box in move.blocks:
        if box not in boxes:
            raise IllegalMove(f"There is no box {box} to put a Block on.")
    if (twice := repeated(move.blocks)) is not None:
        raise IllegalMove(f"Box {twice} is listed twice. One Block fills it.")
    return len(move.blocks) * BLOCK_PRICE
