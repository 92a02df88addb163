"""Sending a move, trying one out, and locking in."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from pydantic import Field, model_validator

from application.accounts.callers import Visitor
from application.game.store import GameStore
from application.ports import Attempts, Stamper
from application.sizes import Part
from domain.errors import Conflict, Refusal
from domain.game import guards
from domain.game.game import Game
from domain.game.state import GameState
from domain.log.event import Actor
from domain.model import Json, Model, PhaseId, Seat
from domain.names import check_seated
from domain.rules.match import Catalogue
from domain.typed import readers
from projections.game.audit import Attempt

_KEPT_OF_A_REFUSAL = 1000


class Sending(Model):
    move: Part | None = None
    text: str | None = Field(default=None, description="The move as typed, in place of `move`")
    player: Seat | None = Field(default=None, description="For a host: whose move it is")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.move is None) == (self.text is None):
            raise ValueError("Send either 'move' or 'text'")
        return self

    @property
    def sent(self) -> Json | str:
        return (self.move or {}) if self.text is None else self.text


class Understood(Model):
    phase: PhaseId
    player: Seat
    move: Json
    reading: str = Field(description="The move in plain words, which can be typed in again")
    price: int = Field(description="In garnets, taken when the phase is resolved")


class Accepted(Understood):
    receipt: str


@dataclass(frozen=True)
class Seen:
    """What a sender was looking at, for a command that may wait for the lock."""

    revision: int
    receipt: str | None
    """Of their move."""
    at: datetime

    def check(self, state: GameState, seat: Seat) -> None:
        if state.revision.number != self.revision:
            raise Conflict("game_changed", "A ruling was made while this waited to be stored.")
        entered = state.progress.moves.get(seat)
        if entered and entered.move is not None and entered.receipt != self.receipt:
            raise Conflict("newer_move", "Another move of yours was stored while this waited.")


class Submissions:
    def __init__(
        self, games: GameStore, attempts: Attempts, rules: Catalogue, stamp: Stamper
    ) -> None:
        self._games = games
        self._attempts = attempts
        self._rules = rules
        self._stamp = stamp

    def submit(
        self, visitor: Visitor, phase: PhaseId, sending: Sending, seen: Seen | None = None
    ) -> Accepted:
        actor, seat = visitor.as_either(), visitor.seat_for(sending.player)
        try:
            with self._games.editing(visitor.game_id) as game:
                stamp = self._stamp(actor)
                kind = guards.in_time(game.state, phase, stamp.at, seat).move_of(seat)
                if seen:
                    seen.check(game.state, seat)
                move = _read(game, seat, phase, sending.sent, self._rules, stamp.at)
                sent = game.submit(seat, phase, move, self._rules, stamp, text=sending.text)
                game.close_if_due(self._rules, stamp)
        except Refusal as fault:
            at = seen.at if seen else self._stamp.clock.now()
            self._note_refusal(visitor.game_id, phase, seat, actor, sending, fault, at)
            raise
        reading = readers.in_words(readers.in_force(game.state), self._rules, kind, sent.move)
        return Accepted(
            phase=phase,
            player=seat,
            move=sent.move,
            reading=reading,
            price=sent.price,
            receipt=sent.digest,
        )

    def check(self, visitor: Visitor, phase: PhaseId, sending: Sending) -> Understood:
        """Answers as `submit` would, and records nothing."""
        visitor.as_either()
        seat, game = visitor.seat_for(sending.player), self._games.copy_of(visitor.game_id)
        return understand(game, seat, phase, sending.sent, self._rules, self._stamp.clock.now())

    def lock_in(
        self, visitor: Visitor, phase: PhaseId, locked: bool, seen: Seen | None = None
    ) -> None:
        actor = visitor.as_player()
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(actor)
            if seen:
                guards.is_open(game.state, phase)
                seen.check(game.state, actor.name)
            game.lock_in(actor.name, phase, locked, stamp)
            game.close_if_due(self._rules, stamp)

    def _note_refusal(
        self,
        game_id: str,
        phase: PhaseId,
        seat: Seat,
        by: Actor,
        sending: Sending,
        fault: Refusal,
        at: datetime,
    ) -> None:
        state = self._games.copy_of(game_id).state
        if phase in state.phases and seat in state.setup.seats:
            sent = (
                json.dumps(sending.move, ensure_ascii=False)
                if sending.text is None
                else sending.text
            )
            attempt = Attempt(
                phase=phase,
                player=seat,
                at=at,
                entered_by=by,
                sent=sent[:_KEPT_OF_A_REFUSAL],
                why=fault.detail[:_KEPT_OF_A_REFUSAL],
            )
            self._attempts.add(game_id, attempt)


def understand(
    game: Game, seat: Seat, phase: PhaseId, sent: Json | str, rules: Catalogue, at: datetime
) -> Understood:
    """What the game would make of a move, sent as JSON or as text."""
    kind = guards.in_time(game.state, phase, at, seat).move_of(seat)
    entered = game.check(seat, phase, _read(game, seat, phase, sent, rules, at), rules, at)
    move = entered.move or {}
    reading = readers.in_words(readers.in_force(game.state), rules, kind, move)
    return Understood(phase=phase, player=seat, move=move, reading=reading, price=entered.price)


def _read(
    game: Game, seat: Seat, phase: PhaseId, sent: Json | str, rules: Catalogue, at: datetime
) -> Json:
    if not isinstance(sent, str):
        return sent
    check_seated([seat], game.state.setup.seats)
    opening = guards.in_time(game.state, phase, at, seat)
    return readers.reader_for(game.state, rules, opening, seat).read(sent)
