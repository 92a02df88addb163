"""What each action is worth. An age of None means Alive."""

from typing import NamedTuple

from domain.model import Seat
from domain.prose import counted


class Score(NamedTuple):
    points: int
    reason: str


def stab(target: Seat, age: int | None, *, dodging: bool, ends_dead: bool) -> Score:
    if dodging:
        return Score(-2, f"Stabbed {target}, who Dodged")
    if age is not None:
        return Score(-4, f"Stabbed {target}, who was already Dead")
    if ends_dead:
        return Score(+3, f"Stabbed {target}, who ended the round Dead")
    return Score(-2, f"Stabbed {target}, who was healed afterwards")


def heal(target: Seat, age: int | None) -> Score:
    if age is None:
        return Score(-3, f"Healed {target}, who was Alive")
    if age == 0:
        return Score(+5, f"Healed {target}, who died this round")
    return Score(4 - 2 * age, f"Healed {target}, Dead for {counted(age, 'round')}")


def mourn(target: Seat, age: int | None) -> Score:
    if age is None:
        return Score(-3, f"Mourned {target}, who was Alive")
    if age == 0:
        return Score(+4, f"Mourned {target}, who died this round")
    return Score(age + 1, f"Mourned {target}, Dead for {counted(age, 'round')}")


def dodge(stabs: int) -> Score:
    if stabs == 0:
        return Score(-3, "Dodged, and no stab came")
    return Score(stabs, f"Dodged {counted(stabs, 'stab')}")


def stay_dead(age: int) -> Score:
    return Score(-(age + 1), f"Stayed Dead all round, {counted(age, 'round')} after dying")
