"""The parts into which a typed move is cut."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

PLAYER = "player"
NUMBER = "number"
ORDINAL = "ordinal"
NOTHING = "nothing"
"""`none`, `nobody`, `n/a`."""

# A match's grammar never sees the kinds below.
CHATTER = "chatter"
OPENER = "opener"
"""Chatter before the move begins, and a change of mind after that."""
MARK = "mark"
SELF = "self"
DOUBT = "doubt"
UNKNOWN = "unknown"


class Gap(IntEnum):
    """How far a token stands from the one before."""

    NONE = 0
    COMMA = 1
    STOP = 2
    EDGE = 3


@dataclass(frozen=True)
class Token:
    kind: str
    value: Any = None
    text: str = ""
    gap: Gap = Gap.NONE
    after: tuple[str, ...] = ()
    """The chatter and marks between the token before and this one."""
    last_resort: bool = False
    """It counts only if the text has no reading without it."""

    @property
    def is_emoji(self) -> bool:
        return not self.text[:1].isalnum()


class Unclear(Exception):
    """Why a text has no reading, as a sentence for whoever typed it."""
