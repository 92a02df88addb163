"""The parts of a game's page that every role has: the table, the board and what last happened."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from api.web.chart import Look, chart, look_of
from api.web.room import Room
from domain.model import Seat
from projections.sight import Sight, Standing


@dataclass(frozen=True)
class Place:
    seat: Seat
    look: Look
    total: Decimal | None
    garnets: int | None


def places(seats: tuple[Seat, ...], standing: Standing) -> list[Place]:
    """Highest first if every total is known, and otherwise in seat order."""
    rows = [
        Place(seat, look_of(number), standing.totals.get(seat), standing.garnets.get(seat))
        for number, seat in enumerate(seats)
    ]
    ranked = len(standing.totals) == len(seats)
    return sorted(rows, key=lambda row: -(row.total or 0)) if ranked else rows


def facts(sight: Sight) -> list[str]:
    """The latest words for each fact."""
    entries = (entry for phase in sight.phases for entry in phase.entries)
    return list({entry.rule: entry.text for entry in entries if entry.kind == "fact"}.values())


def overview(here: Room) -> dict[str, Any]:
    sight = here.sight
    played = [phase for phase in sight.phases if phase.played]
    shown = (played or sight.phases)[-1:]
    return {
        "room": here,
        "places": places(sight.setup.seats, sight.now),
        "facts": facts(sight),
        "played": played,
        "board": here.picture(shown[0].id) if shown else None,
        "chart": chart(sight),
    }
