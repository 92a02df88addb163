"""The match's options, moves and state."""

from typing import Literal, TypeAlias

from pydantic import Field

from domain import limits
from domain.model import Model, PhaseId, Seat
from domain.rules.policy import Table

BUDGET = 99
ROUNDS = 9
ROUNDS_TO_WIN = 5
WHITE_FROM = 10
BAND = 20


class Options(Model):
    lead_chosen_by: Literal["opponent", "candidate"] = Field(
        default="opponent", description="House rule: who chooses the first round's leader"
    )
    tied_round: Literal["leader_stays", "lead_passes", "leader_wins"] = Field(
        default="leader_stays",
        description="House rule: what a tied round does. Only leader_wins scores it",
    )
    turn_seconds: int = Field(
        default=60, ge=1, le=limits.PHASE_SECONDS, description="House rule: the length of a turn"
    )
    miss_spends: int = Field(
        default=0,
        ge=0,
        le=BUDGET,
        description="House rule: what a missed turn spends, or all that is left if that is less",
    )


class Lead(Model):
    leader: Seat = Field(description="Who spends first in round 1")


class Spend(Model):
    spend: int = Field(ge=0, description="The points to spend on this round")


class State(Model):
    left: dict[Seat, int]
    round: int = 1
    leader: Seat | None = None
    led: int | None = None
    """What the leader spent, while the other has yet to answer."""

    @property
    def phase(self) -> PhaseId:
        if self.leader is None:
            return "lead"
        return f"round-{self.round}-{'first' if self.led is None else 'second'}"


SpendTable: TypeAlias = Table[Options, State]
