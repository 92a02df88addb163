"""The match's moves and state."""

from typing import Literal, TypeAlias

from pydantic import Field, field_validator

from domain.matches.ben_hur.editions import Zone
from domain.matches.ben_hur.options import Board, Options, Piece
from domain.model import Model, Seat
from domain.rules.audience import PUBLIC, Later
from domain.rules.policy import Table
from domain.rules.scribe import TOTALS

ZoneKey: TypeAlias = Literal["1", "2", "4"]
"""A zone as the key of a JSON object."""

ZONE_KEYS: dict[Zone, ZoneKey] = {1: "1", 2: "2", 4: "4"}
AT_THE_END = Later(secret=TOTALS, audience=PUBLIC)


class Selection(Model):
    players: tuple[Seat, ...] = Field(description="The four other players, your favourite first")
    pieces: tuple[Piece, ...] = Field(description="All five pieces, the one you want most first")


class SelectionAndVote(Selection):
    last: Seat = Field(description="Who should pick last. You may name yourself")


class Revote(Model):
    last: Seat = Field(description="Which of the tied players should pick last")


class Prediction(Model):
    third: tuple[Piece, ...] = Field(description="Pieces that may finish 3rd, likeliest first")
    buy: Piece | None = Field(default=None, description="Pay to add this piece's token to the pool")


class Placement(Model):
    token: Piece = Field(description="A token from your hand")
    zone: Zone = Field(description="The move that it counts towards: 1, 2 or 4 steps")

    @field_validator("zone", mode="before")
    @classmethod
    def _is_a_whole_number(cls, zone: object) -> object:
        """Even in strict mode, pydantic lets `true` and `1.0` pass for the literal 1."""
        if isinstance(zone, bool | float):
            raise ValueError("a zone is 1, 2 or 4")
        return zone


class RoundMove(Model):
    tokens: tuple[Placement, ...] | None = Field(
        default=None, description="Both tokens in your hand, each with its zone"
    )
    routes: dict[ZoneKey, str] = Field(
        default_factory=dict, description="For each move that your piece won, its route's corners"
    )


class State(Model):
    selections: dict[Seat, Selection] = Field(default_factory=dict)
    """The lists that were sent, kept while a revote is held among `tied`."""
    tied: tuple[Seat, ...] = ()
    order: tuple[Seat, ...] = ()
    owners: dict[Piece, Seat] = Field(default_factory=dict)
    predictions: dict[Seat, tuple[Piece, ...]] = Field(default_factory=dict)
    pool: dict[Piece, int] = Field(default_factory=dict)
    played: dict[Piece, int] = Field(default_factory=dict)
    """The tokens of earlier rounds that have not yet gone back into the pool."""
    hands: dict[Seat, tuple[Piece, ...]] = Field(default_factory=dict)
    round: int = 1
    board: Board
    places: dict[Piece, int] = Field(default_factory=dict)
    movers: dict[ZoneKey, Piece] = Field(default_factory=dict)
    quiet: int = 0
    """Movements since the last removal."""
    warnings: dict[Seat, int] = Field(default_factory=dict)

    def piece_of(self, seat: Seat) -> Piece:
        return next(piece for piece, owner in self.owners.items() if owner == seat)

    def moves_won(self, piece: Piece) -> list[Zone]:
        return [zone for zone, key in ZONE_KEYS.items() if self.movers.get(key) == piece]


StarTable: TypeAlias = Table[Options, State]


def ordinal(place: int) -> str:
    return ("1st", "2nd", "3rd", "4th", "5th")[place - 1]
