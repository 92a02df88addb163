"""How many values a request may hold, checked before it is validated or takes a lock.

Validation lists every fault with the keys that lead to it, so a million wrong values would cost a
gigabyte, and so would ten thousand under one long key.
"""

from typing import Annotated

from pydantic import AfterValidator

from domain.model import Json

MAX_VALUES = 150_000
"""In a body or a JSON file. The largest workbook has about half as many."""
MAX_PART_VALUES = 20_000
"""In a part that only a match's rules can read, which they do under the lock."""
MAX_KEY_CHARACTERS = 256


def excess(document: object, most: int) -> str | None:
    """What it has too much of, if anything. Looks no further than the limit."""
    waiting, count = [document], 0
    while waiting:
        if isinstance(value := waiting.pop(), dict | list):
            if (count := count + len(value)) > most:
                return f"more than {most:,} values"
            if isinstance(value, dict) and max(map(len, value), default=0) > MAX_KEY_CHARACTERS:
                return f"a key of more than {MAX_KEY_CHARACTERS} characters"
            waiting.extend(value.values() if isinstance(value, dict) else value)
    return None


def _within_limit(part: object) -> object:
    if why := excess(part, MAX_PART_VALUES):
        raise ValueError(f"it has {why}")
    return part


Part = Annotated[Json, AfterValidator(_within_limit)]
"""A move, a decision, options or scores, as they are sent."""
MoveOrText = Annotated[object, AfterValidator(_within_limit)]
