"""The match's options, move and state."""

from typing import Literal, TypeAlias

from pydantic import Field

from domain.model import Model, PhaseId, Seat
from domain.rules.policy import Table

Card: TypeAlias = Literal["score", "grow", "claim", "steal", "block"]
Cards: TypeAlias = tuple[Card, ...]

CARDS: Cards = ("score", "grow", "claim", "steal", "block")
"""In the order in which they take effect."""
ROUNDS = 25
EXTRA_ROUNDS = 5
SECONDS = 90
FRESH_POT = 1


class Options(Model):
    blocked_card_cancels: bool = Field(
        default=True,
        description="House rule: a blocked card still cancels the other player's same card",
    )
    pause_after_misses: int = Field(
        default=3,
        ge=1,
        le=20,
        description="House rule: pause for the host once both players miss this often in a row",
    )


class Pick(Model):
    cards: Cards = Field(description="Two different cards")
    block: Card | None = Field(
        default=None, description="If you play block, the card that it stops next round"
    )


class Player(Model):
    last: Cards = ()
    before_last: Cards = ()
    lamps: Cards = ()
    blocked: Card | None = None
    """The card that does nothing if this player picks it now."""


class State(Model):
    players: dict[Seat, Player]
    round: int = 1
    pot: int = FRESH_POT
    replays: int = 0
    """How often both players have missed this round."""
    paused: bool = False

    @property
    def phase(self) -> PhaseId:
        if self.paused:
            return f"round-{self.round}-pause-{self.replays}"
        return f"round-{self.round}" + (f"-replay-{self.replays}" if self.replays else "")


TrickTable: TypeAlias = Table[Options, State]
