"""The pieces, and what a host may choose about them and the match."""

from itertools import combinations
from typing import Literal, TypeAlias

from pydantic import Field, field_validator

from domain import limits
from domain.matches.ben_hur import star
from domain.matches.ben_hur.editions import EDITIONS, Edition, EditionName
from domain.matches.ben_hur.star import Route, Stance
from domain.model import Model
from domain.names import Name, fold
from domain.prose import listing

Piece: TypeAlias = Literal["fire", "water", "earth", "air", "aether"]
Board: TypeAlias = dict[Piece, Stance]

START: Board = {"fire": "AC", "water": "ED", "earth": "JG", "air": "IH", "aether": "BF"}
PIECES = tuple(START)
_PHASES_BEFORE_ROUNDS = 3


class Options(Model):
    edition: EditionName = Field(default="elements", description="Which edition's rules to play")
    start: Board = Field(
        default_factory=dict,
        description='Where pieces start and which point they face, as {"earth": "JG"}',
    )
    piece_names: dict[Piece, Name] = Field(
        default_factory=dict, description='What players see pieces called, as {"fire": "Red"}'
    )
    concave_pentagons: bool = Field(default=True, description="Allow the five concave pentagons")
    zero_counts: bool = Field(default=True, description="A count of 0 tokens can win a zone")
    max_rounds: int | None = Field(
        default=None,
        ge=1,
        le=limits.PHASES - _PHASES_BEFORE_ROUNDS,
        description="End the match after this round's Movement",
    )

    @field_validator("start")
    @classmethod
    def _pieces_stand_apart_on_the_star(cls, start: Board) -> Board:
        start = {piece: stance.upper() for piece, stance in start.items()}
        for piece, stance in start.items():
            if len(stance) != 2 or not set(stance) <= set(star.POINTS):
                raise ValueError(
                    f"give {piece} two letters from A to J: its point, then its facing"
                )
            if stance not in star.STANCES:
                beside = listing(star.neighbours(stance[0]), "or")
                raise ValueError(f"on {stance[0]}, {piece} can face {beside}, not {stance[1]}")
        board = START | start
        for one, other in combinations(PIECES, 2):
            if board[one][0] == board[other][0]:
                raise ValueError(f"{one} and {other} would both start on {board[one][0]}")
        return start

    @field_validator("piece_names")
    @classmethod
    def _each_name_means_one_piece(cls, names: dict[Piece, str]) -> dict[Piece, str]:
        """A piece's own word stays in moves, so no other piece may be called by it."""
        taken: dict[str, Piece] = {piece: piece for piece in PIECES}
        for piece, name in names.items():
            if (first := taken.setdefault(fold(name), piece)) != piece:
                raise ValueError(f"'{name}' could mean two pieces, {first} and {piece}")
        return names

    @property
    def rules(self) -> Edition:
        return EDITIONS[self.edition]

    @property
    def board(self) -> Board:
        return START | self.start

    @property
    def routes(self) -> list[Route]:
        return [r for r in star.ROUTES if self.concave_pentagons or r.shape != "concave pentagon"]

    def name(self, piece: Piece) -> str:
        return self.piece_names.get(piece, piece.capitalize())
