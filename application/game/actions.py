"""Taking an action, trying one out, and a host's reply."""

from datetime import datetime
from typing import Self

from pydantic import Field, model_validator

from application.accounts.callers import Visitor
from application.game.store import GameStore
from application.ports import Stamper
from application.sizes import Part
from domain import limits
from domain.game import acting
from domain.game.state import GameState
from domain.model import Json, Model, PhaseId, Seat
from domain.rules.match import Catalogue
from domain.typed.actions import action_in_words, read_action
from projections.game.actions import ActionView, actions
from projections.game.visible import visible_game


class ActionSending(Model):
    action: str | None = Field(
        default=None, max_length=limits.TEXT_LENGTH, description="Its name, unless `text` has it"
    )
    move: Part | None = Field(default=None, description="The answers to its fields, if it has any")
    text: str | None = Field(default=None, description="The action as typed, in place of `move`")
    player: Seat | None = Field(default=None, description="For a host: whose action it is")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if self.action is None if self.text is None else self.move is not None:
            raise ValueError("Send either 'action', with any 'move', or 'text'")
        return self


class UnderstoodAction(Model):
    phase: PhaseId
    player: Seat
    action: str
    move: Json
    reading: str = Field(description="The action in plain words, which can be typed in again")
    price: int = Field(description="In garnets, taken at once")


class Actions:
    def __init__(self, games: GameStore, rules: Catalogue, stamp: Stamper) -> None:
        self._games = games
        self._rules = rules
        self._stamp = stamp

    def take(self, visitor: Visitor, phase: PhaseId, sending: ActionSending) -> ActionView:
        actor, seat = visitor.as_either(), visitor.seat_for(sending.player)
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(actor)
            name, move = read(game.state, seat, phase, sending, stamp.at)
            taken = acting.act(game, seat, phase, name, move, self._rules, stamp, text=sending.text)
            game.close_if_due(self._rules, stamp)
        return _seen(game.state, visitor, taken.action)

    def check(self, visitor: Visitor, phase: PhaseId, sending: ActionSending) -> UnderstoodAction:
        """Refuses what `take` would. It records nothing, and the rules' answer is never asked."""
        visitor.as_either()
        seat, now = visitor.seat_for(sending.player), self._stamp.clock.now()
        state = self._games.copy_of(visitor.game_id).state
        name, move = read(state, seat, phase, sending, now)
        sent, price = acting.check(state, seat, phase, name, move, self._rules, now)
        return UnderstoodAction(
            phase=phase,
            player=seat,
            action=sent.name,
            move=sent.move or {},
            reading=action_in_words(sent.name, sent.move),
            price=price,
        )

    def reply(self, visitor: Visitor, phase: PhaseId, action: str, text: str) -> ActionView:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            acting.reply(game, phase, action, text, self._stamp(host))
        return _seen(game.state, visitor, action)


def read(
    state: GameState, seat: Seat, phase: PhaseId, sending: ActionSending, at: datetime
) -> tuple[str, Json]:
    """The action's name and answers, whether they were sent as JSON or as text."""
    if sending.text is None:
        return sending.action or "", sending.move or {}
    offers = acting.offers(state, seat, phase, at)
    return read_action(state.setup, seat, offers, sending.text, sending.action)


def _seen(state: GameState, visitor: Visitor, action: str) -> ActionView:
    visible = visible_game(state.setup, state.revision, visitor.viewer)
    return next(each for each in actions(visible, state.replies) if each.id == action)
