"""Damages a legal move, to make moves that are probably illegal."""

import copy
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from domain.model import Json, Seat

_STRANGE: tuple[object, ...] = (None, True, -1, 0, 10**12, 1.5, "", "nobody", [], {}, ["nobody"])


def damaged(move: Json, seats: Sequence[Seat], dice: Random) -> Json:
    broken = copy.deepcopy(move)
    places = list(_places(broken))
    if not places:
        return {"unknown": dice.choice(_STRANGE)}
    holder, key = dice.choice(places)
    way = dice.randrange(4)
    if way == 0:
        del holder[key]
    elif way == 1:
        holder[key] = dice.choice(seats)
    elif way == 2 and isinstance(holder, list):
        holder.append(copy.deepcopy(holder[key]))
    else:
        holder[key] = copy.deepcopy(dice.choice(_STRANGE))
    return broken


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
