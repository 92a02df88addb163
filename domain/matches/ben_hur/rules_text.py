"""The rules as players read them, with the readings in force."""

import re
from itertools import groupby

from domain.matches.ben_hur import star, warnings
from domain.matches.ben_hur.editions import default_placement
from domain.matches.ben_hur.options import PIECES, START, Options
from domain.matches.ben_hur.prediction import TOKEN_PRICE, TOKENS_A_PIECE
from domain.prose import listing

_BY_RANKING = """\
Players pick in order of their average position on the lists that were sent, best first. Anyone on
no list picks last. A tie favours whoever began the match with more garnets, and then the earlier
seat. If you send nothing, your pieces are ranked at random."""

_BY_VOTE = """\
You also vote for who picks last, and may name yourself. The player with the most votes does so.
The highest player on their list who has no position yet picks just before them, that player's list
fills the position before that, and so on up to first.

Players who send nothing pick after everyone else, in random order and from random lists, and votes
for them do not count. If the vote is tied, even at 0, all five vote again among the tied. If that
ties too, missing votes are cast at random, and chance settles any tie that is left."""

_WARNINGS = f"""\
## Warnings

Each phase in which you have no accepted move earns you a public warning. With {warnings.LIMIT} you
play on but cannot win, and you are an Elimination Candidate in place of the lowest scorer.

"""


def rules_text(options: Options) -> str:
    rules = options.rules
    zero = "Even a count of 0 can win" if options.zero_counts else "A count of 0 never wins"
    limit = (
        f"It also ends after the Movement of round {options.max_rounds}, or if the host stops it."
        if options.max_rounds
        else "There is no limit on rounds, but the host may stop the match."
    )
    fallen = " Owners of removed pieces learn who each other are." * rules.fallen_owners_meet
    pair = " If exactly two tie, though, both are Candidates." * rules.two_tied_last_both_lose
    return f"""\
# Star-Spangled Ben-Hur?

Designed by jkittykitkat. For 5 players. This is the **{options.edition}** edition.

Each player secretly owns a piece on a star, and everyone's tokens decide which pieces move. You
score by landing on other pieces, by where yours finishes, and by predicting which finishes 3rd.

## The star

```
          A
B     C       D     E
    F           G
          H
   I             J
```

Its lines are {listing(star.LINES)}. One step goes to the next point on a line.

{_pieces(options)}

The designer's picture is lost, so the lettering and the starting points are inferred: the text
gives only the start on J facing G, and the other four follow by symmetry.\
{" The host has set different starts for this game." * (options.board != START)}

A piece moves round a *route*. Name one by its corners, in any order.

{_routes(options)}

A route is legal if the step that your piece faces is part of its outline. The piece sets off that
way, counts every point on the outline as a step, and stops facing the next. From J facing G, four
steps on AFJ go through G, D and A to C, facing F.

The *default route* is the centre pentagon where that is legal, and otherwise the one legal corner
triangle. Both editions use this reading.

## Selection

Rank the four other players, and all five pieces. In pick order, each player gets the highest piece
on their list that is still free.

{_BY_VOTE if rules.votes_for_last_pick else _BY_RANKING}

## Prediction

List {len(rules.prediction_pays)} different pieces that you think may finish 3rd. You score \
{rules.prediction_pays[0]} points if your first does, and 1 if
your second or third does. If you send nothing, you predict nothing.

The pool starts with {TOKENS_A_PIECE} tokens of each piece, and loses one for each list that puts
that piece first. With your prediction you may pay {TOKEN_PRICE} garnets to add one token of any
piece.

## Rounds

Before each round everyone draws two tokens, in pick order, even if their piece is gone. When the
pool runs out, the tokens played in earlier rounds refill it.

Put each of your tokens in zone 1, 2 or 4. If you leave them out, they go to \
{default_placement(rules)}. If your piece
won moves in the round before, name a route for each; one that you leave out is the default route.
A move with an illegal route is refused at once, and you can send another.

1. **Movement**, from round 2. The moves of 1, 2 and 4 steps are made in that order. A piece that
   stops on another removes it, and its owner scores 1. Passing over a piece does nothing. The
   first piece removed is 5th, the next 4th, and so on. A removed piece loses its remaining moves,
   and all its tokens leave the game, even those in hand.
2. **End check.** A piece left alone finishes its moves and is 1st. If two are left and three
   Movements running have removed nothing, both are 2nd. When the match ends, that round's tokens
   are not counted.
3. **Tokens.** Each zone's move goes to the piece with the highest count there that no other piece
   on the board shares. {zero}. If no piece qualifies, nobody makes that move.

Three or more pieces could circle for ever. {limit}
The pieces left then share a place: three share 3rd, four share 4th. A shared place pays no points,
predictions or garnets.

{_WARNINGS * rules.gives_warnings}## Who sees what

Everyone sees {"who is tied for a revote, " * rules.votes_for_last_pick}the board, each zone's \
counts, and which pieces move, by what route and
whom they remove, but never who owns a piece. Only you see your piece, hand, placements, prediction,
purchase and points.{fallen}
At the end, the pick order, owners, predictions and totals are shown to all.

## The result

The 3rd piece earns its owner 3 points, and the 1st and 5th earn 1 each. Predictions are then paid.

- The highest total wins a Token of Life. In a tie, the piece removed earliest wins it; if that
  does not settle it, all who are still tied win.
- Of the others, the lowest total is the Elimination Candidate. In a tie it is the owner of the
  piece that lasted longest, or all of them if several survived.{pair}
- Everyone on the highest total gets 2 garnets, and everyone on the next highest gets 1. The owner
  of the 3rd piece gets {rules.third_place_garnets} on top of that.
"""


def _pieces(options: Options) -> str:
    rows = (
        f"| {_as_text(options.name(piece))} | `{piece}` | {' | '.join(options.board[piece])} |"
        for piece in PIECES
    )
    return "\n".join(["| Piece | In a move | Starts on | Facing |", "|---|---|---|---|", *rows])


def _routes(options: Options) -> str:
    rows = (
        f"| {shape.capitalize()} | {', '.join(route.name for route in routes)} |"
        for shape, routes in groupby(options.routes, key=lambda route: route.shape)
    )
    barred = [] if options.concave_pentagons else ["", "Concave pentagons are not allowed."]
    return "\n".join(["| Shape | Routes |", "|---|---|", *rows, *barred])


def _as_text(name: str) -> str:
    """A host's name for a piece, with nothing in it that Markdown would act on."""
    return re.sub(r"[\\`*_\[\]<>|&~!]", r"\\\g<0>", name)
