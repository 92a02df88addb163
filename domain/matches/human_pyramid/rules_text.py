"""The rules as players read them, with the board in force."""

from domain.matches.human_pyramid.board import DEFAULT_ROWS, STAND_INS, Board, build
from domain.matches.human_pyramid.model import Options
from domain.prose import counted, listing


def rules_text(options: Options) -> str:
    return f"""\
# Human Pyramid

Designed by Sam. For 4 to 50 players, written for 13, over four rounds.

High boxes are worth the most, but they pay only when everything beneath them is filled.

## The board

{_board(options)}

## Your move

The board is empty as each round starts. Choose one box. You may also buy Blocks, for 1 garnet each,
and put each on a different box. A Block fills its box for that round, and neither scores nor takes
a share. If you send nothing, you choose no box.

## Scoring a round

A box is *filled* if it has a Block or anyone chose it, even someone who does not score. It is
*supported* if every box that you can reach by going down from it is filled. A box with nothing
under it is always supported.

A box's number is shared equally among those who chose it, rounded to two decimals, with halves
going up. You gain your share if the box is supported, and lose it if not. In every round, a total
stops at 0.

## Who sees what

After each round everyone sees the colour of each box, and nothing else.

| Colour | The box was |
|---|---|
| Black | Supported and chosen by one player, or filled only by Blocks |
| Green | Supported and chosen by two or more |
| Red | Chosen, and not supported |
| Yellow | Not filled |

You are told in private that you are *at the top* if fewer than three players have a higher total,
and *at the bottom* if fewer than three have a lower one. With ties, you can be told both.

Nobody sees a score, not even their own, until the fourth round is over. Then every total is shown,
and you see how you came by yours. Moves and Blocks stay private.

## The result

- The most points wins 3 garnets, a Token of Life, and two more Tokens to give to two players other
  than the Elimination Candidate. Tokens not given by the deadline lapse.
- The fewest points is the Elimination Candidate.
- The host decides a tie for first or last.
- Everyone but the winner gets 2 garnets for 30 points or more, or 1 garnet for 20 or more.
- {_bonus(options)}
"""


def _board(options: Options) -> str:
    board = options.board
    if board == build(DEFAULT_ROWS, None):
        source = (
            "The designer's picture of the board is lost. "
            f"**{listing(map(str, STAND_INS))} are stand-ins, and the shape is inferred.**"
        )
    else:
        source = "**House rule:** the host set this board."
    if options.supports is not None:
        return f"{source}\n\n| Box | Rests on |\n|---|---|\n{_supports(board)}"
    return f"{source} Each box rests on the two beneath it.\n\n```\n{_rows(board)}\n```"


def _rows(board: Board) -> str:
    half = len(str(max(board.boxes))) // 2 + 2
    widest = len(board.rows[-1])
    return "\n".join(
        (" " * half * (widest - len(row)) + "".join(f"{box:^{2 * half}}" for box in row)).rstrip()
        for row in board.rows
    )


def _supports(board: Board) -> str:
    return "\n".join(
        f"| {box} | {listing(map(str, board.under[box])) if board.under[box] else 'the ground'} |"
        for box in board.boxes
    )


def _bonus(options: Options) -> str:
    if not options.bonus or options.bonus_box not in options.board.boxes:
        return "No box adds to the prize pool in this game."
    return (
        f"If two or more different players score on {options.bonus_box}, in any rounds, the prize "
        f"pool grows by\n  {counted(options.bonus, 'dollar')}, once."
    )
