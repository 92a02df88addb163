"""Checks a host's decision against what its phase offers."""

from collections.abc import Sequence

from domain.errors import Invalid
from domain.game.phases import Opening
from domain.model import Json
from domain.prose import listing


def check_offered(opening: Opening, decision: Json) -> None:
    offered = opening.decision or {}
    for key, value in decision.items():
        if key not in offered:
            asks = f"It asks for: {listing(offered)}." if offered else "It asks for none."
            raise Invalid("bad_decision", f"{opening.phase} has no decision '{key}'. {asks}")
        if not any(type(value) is type(legal) and value == legal for legal in offered[key]):
            raise Invalid("bad_decision", f"'{key}' must be {_one_of(offered[key])}.")
    for key, values in offered.items():
        if opening.waits_for_host and key not in decision:
            raise Invalid("bad_decision", f"The host must decide '{key}': {_one_of(values)}.")


def _one_of(values: Sequence[object]) -> str:
    return listing((str(v).lower() if isinstance(v, bool) else str(v) for v in values), "or")
