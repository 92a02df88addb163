"""Puts a seat's name in place of each mention in a typed move or a gift."""

import re
from functools import cache

from api.wiring import Dealer
from domain.errors import Invalid
from domain.model import Seat
from domain.names import fold, no_such_player, with_names
from domain.typed.lexer import quoted
from projections.season.views import PublicSeasonView

_MENTION = re.compile(r"<@!?([0-9]{1,24})>")


def with_seats(text: str, dealer: Dealer, game_id: str) -> str:
    """The log then holds names, which an export can show, and no Discord ids."""
    seat_of = cache(lambda user: _seat(user, dealer, game_id))
    return _MENTION.sub(lambda mention: quoted(seat_of(mention[1])), text)


def named_player(text: str, dealer: Dealer, season: PublicSeasonView) -> Seat:
    """A gift cannot be taken back, so a name that is only close is not enough."""
    if mention := _MENTION.fullmatch(text):
        if seat := dealer.messages.links.seat_in_season(mention[1], season.id):
            return seat
        detail = "Someone whom you mention is not linked to a seat in this season. Type their name."
        raise Invalid("mention_not_linked", detail)
    substitutes = {each.player: each.played_by for each in season.standings if each.played_by}
    called = with_names(season.aliases, season.names, substitutes)
    for seat in season.players:
        if fold(text) in map(fold, (seat, *called.get(seat, ()))):
            return seat
    raise Invalid("unknown_player", no_such_player(text, season.players))


def _seat(user: str, dealer: Dealer, game_id: str) -> Seat:
    if seat := dealer.messages.links.seat_in(user, game_id):
        return seat
    detail = "Someone whom you mention is not linked to a seat in this game. Type their name."
    raise Invalid("mention_not_linked", detail)
