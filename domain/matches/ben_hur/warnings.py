"""The public warnings that the champions edition gives for missed phases."""

from collections import Counter
from collections.abc import Sequence

from domain.matches.ben_hur.model import StarTable, State
from domain.model import Seat
from domain.prose import counted
from domain.rules.scribe import Scribe

LIMIT = 3


def give(table: StarTable, missed: Sequence[Seat], scribe: Scribe) -> State:
    if not (missed and table.options.rules.gives_warnings):
        return table.state
    counts = Counter(table.state.warnings) + Counter(missed)
    for seat in missed:
        text = f"{seat} sent no move, and now has {counted(counts[seat], 'warning')}"
        scribe.note("warning", text, seat=seat, data=counts[seat])
    warnings = {seat: counts[seat] for seat in table.in_seat_order(counts)}
    text = "Warnings: " + ", ".join(f"{seat} {count}" for seat, count in warnings.items())
    scribe.fact("warnings", warnings, text)
    return table.state.model_copy(update={"warnings": warnings})


def barred(table: StarTable) -> tuple[Seat, ...]:
    """Those who cannot win, and are the Elimination Candidates."""
    return tuple(seat for seat in table.seats if table.state.warnings.get(seat, 0) >= LIMIT)
