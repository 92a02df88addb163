"""Puts a seat's name in place of each mention in a typed move."""

import re
from functools import cache

from api.wiring import Dealer
from domain.errors import Invalid
from domain.model import Seat
from domain.typed.lexer import quoted

_MENTION = re.compile(r"<@!?([0-9]{1,24})>")


def with_seats(text: str, dealer: Dealer, game_id: str) -> str:
    """The log then holds names, which an export can show, and no Discord ids."""
    seat_of = cache(lambda user: _seat(user, dealer, game_id))
    return _MENTION.sub(lambda mention: quoted(seat_of(mention[1])), text)


def _seat(user: str, dealer: Dealer, game_id: str) -> Seat:
    if seat := dealer.messages.links.seat_in(user, game_id):
        return seat
    detail = "Someone whom you mention is not linked to a seat in this game. Type their name."
    raise Invalid("mention_not_linked", detail)
