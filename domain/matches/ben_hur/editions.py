"""All that differs between the two editions."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

EditionName: TypeAlias = Literal["elements", "champions"]
Zone: TypeAlias = Literal[1, 2, 4]

ZONES: tuple[Zone, ...] = (1, 2, 4)


@dataclass(frozen=True)
class Edition:
    prediction_pays: tuple[int, ...]
    """For each place on a prediction's list, its points if that piece finishes 3rd."""
    third_place_garnets: int
    default_zone: Zone | None
    """Where tokens go that were left out; None for random zones."""
    votes_for_last_pick: bool = False
    gives_warnings: bool = False
    fallen_owners_meet: bool = False
    two_tied_last_both_lose: bool = False


ELEMENTS = Edition(prediction_pays=(3, 1, 1), third_place_garnets=3, default_zone=None)
CHAMPIONS = Edition(
    prediction_pays=(2, 1, 1, 0, 0),
    third_place_garnets=4,
    default_zone=1,
    votes_for_last_pick=True,
    gives_warnings=True,
    fallen_owners_meet=True,
    two_tied_last_both_lose=True,
)
EDITIONS: dict[EditionName, Edition] = {"elements": ELEMENTS, "champions": CHAMPIONS}


def default_placement(edition: Edition) -> str:
    return f"zone {edition.default_zone}" if edition.default_zone else "random zones"
