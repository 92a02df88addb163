"""Plays a random legal move from a seat's choices."""

from domain.model import Json
from domain.rules.match import Dice


def random_move(kind: str, choices: Json, dice: Dice) -> Json:
    move: Json = {"cards": list(dice.choice(choices["pairs"]))}
    if "block" in move["cards"]:
        move["block"] = dice.choice(choices["block"])
    return move
