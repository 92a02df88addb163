"""The time that seats have in reserve: what is left as a phase opens, and spent as it closes."""

from collections.abc import Mapping
from typing import Any

from domain import limits
from domain.game.phases import Opening
from domain.model import Seat
from domain.rules.policy import Reserve, Table


def left(reserve: Reserve, table: Table[Any, Any]) -> dict[Seat, int]:
    given = reserve.seconds
    given = dict.fromkeys(table.seats, given) if isinstance(given, int) else given
    unspent = {seat: given.get(seat, 0) - table.overtime.get(seat, 0) for seat in table.seats}
    return {seat: min(max(seconds, 0), limits.PHASE_SECONDS) for seat, seconds in unspent.items()}


def spent(opening: Opening, overtime: Mapping[Seat, int]) -> dict[Seat, int]:
    """Over the whole match, with this phase's `overtime`."""
    total = dict(opening.overtime)
    for seat in opening.choices:
        if seconds := min(overtime.get(seat, 0), opening.reserves.get(seat, 0)):
            total[seat] = total.get(seat, 0) + seconds
    return total
