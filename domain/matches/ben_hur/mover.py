"""Plays a random legal move from a seat's choices."""

from domain.model import Json
from domain.rules.match import Dice

_BUY_RATE = 0.25


def random_move(kind: str, choices: Json, dice: Dice) -> Json:
    if kind == "round":
        return _round(choices, dice)
    if kind == "prediction":
        buys = choices["buy"] and dice.random() < _BUY_RATE
        purchase = {"buy": dice.choice(choices["buy"])} if buys else {}
        return {"third": dice.sample(choices["third"], choices["exactly"]), **purchase}
    ranked = [key for key in ("players", "pieces") if key in choices]
    lists = {key: dice.sample(choices[key], len(choices[key])) for key in ranked}
    return lists | ({"last": dice.choice(choices["last"])} if "last" in choices else {})


def _round(choices: Json, dice: Dice) -> Json:
    tokens = [{"token": token, "zone": dice.choice(choices["zones"])} for token in choices["hand"]]
    routes, stance = {}, choices["stance"]
    for zone in sorted(choices["routes"]):
        offer = dice.choice(choices["routes"][zone][stance])
        routes[zone], stance = offer["route"], offer["ends"]
    return {"tokens": tokens, "routes": routes} if routes else {"tokens": tokens}
