"""Predicting the 3rd piece, and the pool of tokens that the predictions shape."""

from domain.errors import IllegalMove
from domain.matches.ben_hur.model import AT_THE_END, Prediction, StarTable, State
from domain.matches.ben_hur.options import PIECES
from domain.model import Json, Seat
from domain.rules.audience import HOSTS
from domain.rules.policy import Closing, Next
from domain.rules.scribe import Scribe

TOKENS_A_PIECE = 10
TOKEN_PRICE = 5


def choices(table: StarTable, seat: Seat) -> Json:
    return {
        "piece": table.state.piece_of(seat),
        "third": list(PIECES),
        "exactly": len(table.options.rules.prediction_pays),
        "buy": list(PIECES) if table.garnets[seat] >= TOKEN_PRICE else [],
        "buy_price": TOKEN_PRICE,
    }


def check(table: StarTable, move: Prediction) -> int:
    wanted = len(table.options.rules.prediction_pays)
    if len(move.third) != wanted:
        raise IllegalMove(f"'third' must list {wanted} pieces, not {len(move.third)}.")
    if len(set(move.third)) < wanted:
        raise IllegalMove("'third' must list different pieces.")
    return TOKEN_PRICE if move.buy else 0


def mend(table: StarTable, seat: Seat, move: Prediction) -> Prediction:
    """A purchase that can no longer be paid for does not cost the prediction."""
    return move if table.garnets[seat] >= TOKEN_PRICE else Prediction(third=move.third)


def resolve(table: StarTable, closing: Closing, scribe: Scribe) -> Next[State]:
    name = table.options.name
    moves = closing.of(Prediction)
    pool = dict.fromkeys(PIECES, TOKENS_A_PIECE)
    for seat in table.seats:
        if (move := moves.get(seat)) is None:
            scribe.default(seat, f"{seat} had no move, and predicted nothing")
            continue
        text = f"{seat} predicted for 3rd: {', then '.join(map(name, move.third))}"
        scribe.note("prediction", text, to=(seat,), later=AT_THE_END, seat=seat, data=move.third)
        pool[move.third[0]] -= 1
        if move.buy:
            scribe.garnets(seat, -TOKEN_PRICE, "buy", f"Bought a token of {name(move.buy)}")
            pool[move.buy] += 1
    # The pool gives away purchases, which stay private even after the end.
    text = "The pool: " + ", ".join(f"{name(piece)} {count}" for piece, count in pool.items())
    scribe.fact("pool", pool, text, to=HOSTS)
    predictions = {seat: move.third for seat, move in moves.items()}
    state = table.state.model_copy(update={"pool": pool, "predictions": predictions})
    return Next(state, "round-1")
