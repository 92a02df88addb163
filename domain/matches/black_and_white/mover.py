"""Plays a random legal move from a seat's choices."""

from domain.model import Json
from domain.rules.match import Dice

_SPLURGE_RATE = 0.1
_USUAL_MOST = 22
"""Twice an even share of the budget, so that most matches have points left for the late rounds."""


def random_move(kind: str, choices: Json, dice: Dice) -> Json:
    if kind == "lead":
        return {"leader": dice.choice(choices["leader"])}
    amounts = choices["spend"]
    if dice.random() >= _SPLURGE_RATE:
        amounts = amounts[: _USUAL_MOST + 1]
    return {"spend": dice.choice(amounts)}
