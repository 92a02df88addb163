"""Which moves a round allows."""

from itertools import combinations

from domain.errors import IllegalMove
from domain.matches.five_card_trick.model import CARDS, Card, Pick, Player
from domain.model import Json


def open_cards(player: Player) -> list[Card]:
    return [card for card in CARDS if not (card in player.last and card in player.before_last)]


def choices(player: Player) -> Json:
    cards = open_cards(player)
    return {
        "cards": cards,
        "pairs": [list(pair) for pair in combinations(cards, 2) if pair != player.last],
        "block": list(CARDS) if "block" in cards else [],
        "blocked": player.blocked,
    }


def check(player: Player, move: Pick) -> None:
    if len(move.cards) != 2 or len(set(move.cards)) != 2:
        raise IllegalMove("Pick two different cards.")
    for card in move.cards:
        if card not in open_cards(player):
            raise IllegalMove(f"You cannot play {card} three rounds running.")
    if set(move.cards) == set(player.last):
        raise IllegalMove("You cannot play the same pair two rounds running.")
    if "block" in move.cards and move.block is None:
        raise IllegalMove("Name the card that your block stops next round.")
    if "block" not in move.cards and move.block is not None:
        raise IllegalMove("You can name a card to stop only when you play block.")
