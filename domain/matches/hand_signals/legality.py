"""Which moves a round allows. Nothing here looks at Palms or garnets, which are secret."""

from domain.errors import IllegalMove
from domain.matches.hand_signals.model import BOTH, RIGHT, TARGETS_OF, Left, Signals, SignalTable
from domain.model import Json, Seat

_TAKES = {0: "no targets", 1: "one target", 2: "two different targets"}


def choices(table: SignalTable, seat: Seat) -> Json:
    return {
        "left": list(TARGETS_OF),
        "targets": [each for each in table.seats if each != seat or table.options.self_target],
        "target_counts": dict(TARGETS_OF),
        "right": list(RIGHT),
        "both": [signal for signal in BOTH if signal not in table.state.spent],
    }


def check(table: SignalTable, seat: Seat, move: Signals) -> None:
    if move.both:
        if move.left or move.right or move.targets:
            name = move.both.title()
            raise IllegalMove(f"{name} takes both hands: send no other signal and no targets.")
        if move.both in table.state.spent:
            raise IllegalMove(f"{move.both.title()} is spent: it was chosen in an earlier round.")
    elif move.left and move.right:
        _check_targets(table, seat, move.left, move.targets)
    else:
        hands = "right hand" if move.left else "left hand" if move.right else "left and right hands"
        raise IllegalMove(f"Choose a signal for your {hands}. A fist does nothing.")


def _check_targets(table: SignalTable, seat: Seat, left: Left, targets: tuple[Seat, ...]) -> None:
    table.check_players(*targets)
    wanted = TARGETS_OF[left]
    if len(targets) != wanted or len(set(targets)) != wanted:
        raise IllegalMove(f"{left.title()} takes {_TAKES[wanted]}.")
    if seat in targets and not table.options.self_target:
        raise IllegalMove("You cannot target yourself.")
