"""Sending a move, trying one out, and locking in."""

import json

from pydantic import Field

from application.callers import Visitor
from application.games import Games
from application.ports import Attempts, Stamper
from domain.errors import Forbidden, Invalid, Refusal
from domain.log.event import Actor
from domain.model import Json, Model, PhaseId, Seat
from domain.rules.match import Catalogue
from projections.audit import Attempt

_KEPT_OF_A_REFUSAL = 1000


class Sending(Model):
    move: Json
    player: Seat | None = Field(default=None, description="For a host: whose move it is")


class Understood(Model):
    phase: PhaseId
    player: Seat
    move: Json
    price: int = Field(description="In garnets, taken when the phase is resolved")


class Accepted(Understood):
    receipt: str


class Submissions:
    def __init__(self, games: Games, attempts: Attempts, rules: Catalogue, stamp: Stamper) -> None:
        self._games = games
        self._attempts = attempts
        self._rules = rules
        self._stamp = stamp

    def submit(self, visitor: Visitor, phase: PhaseId, sending: Sending) -> Accepted:
        actor, seat = visitor.as_either(), _seat_for(visitor, sending.player)
        try:
            with self._games.editing(visitor.game_id) as game:
                stamp = self._stamp(actor)
                sent = game.submit(seat, phase, sending.move, self._rules, stamp)
                game.close_if_due(self._rules, stamp)
        except Refusal as fault:
            self._note_refusal(visitor.game_id, phase, seat, actor, sending, fault)
            raise
        return Accepted(
            phase=phase, player=seat, move=sent.move, price=sent.price, receipt=sent.digest
        )

    def check(self, visitor: Visitor, phase: PhaseId, sending: Sending) -> Understood:
        """Answers as `submit` would, and records nothing."""
        visitor.as_either()
        seat, game = _seat_for(visitor, sending.player), self._games.copy_of(visitor.game_id)
        entered = game.check(seat, phase, sending.move, self._rules, self._stamp.clock.now())
        return Understood(phase=phase, player=seat, move=entered.move or {}, price=entered.price)

    def lock_in(self, visitor: Visitor, phase: PhaseId, locked: bool) -> None:
        actor = visitor.as_player()
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(actor)
            game.lock_in(actor.name, phase, locked, stamp)
            game.close_if_due(self._rules, stamp)

    def _note_refusal(
        self, game_id: str, phase: PhaseId, seat: Seat, by: Actor, sending: Sending, fault: Refusal
    ) -> None:
        state = self._games.copy_of(game_id).state
        if phase in state.phases and seat in state.setup.seats:
            attempt = Attempt(
                phase=phase,
                player=seat,
                at=self._stamp.clock.now(),
                entered_by=by,
                sent=json.dumps(sending.move, ensure_ascii=False)[:_KEPT_OF_A_REFUSAL],
                why=fault.detail[:_KEPT_OF_A_REFUSAL],
            )
            self._attempts.add(game_id, attempt)


def _seat_for(visitor: Visitor, named: Seat | None) -> Seat:
    own = visitor.viewer.seat
    if own is not None and named not in (None, own):
        raise Forbidden("not_your_seat", "Only a host can enter a move for another player.")
    seat = own or named
    if seat is None:
        raise Invalid("player_required", "Say whose move this is, with 'player'.")
    return seat
