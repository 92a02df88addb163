"""Running a game: closing and publishing its phases, and keeping its clock."""

from datetime import datetime, timedelta
from functools import partial
from typing import Literal

import structlog
from pydantic import Field

from application.accounts.callers import Visitor
from application.game.store import GameStore
from application.ports import GameIndex, Stamper, Transactions
from application.slow_work import NotReady, Tries
from domain.game import settings, timing
from domain.game.pace import Pace
from domain.game.state import GameState
from domain.log.event import DEALER
from domain.model import Json, Model, PhaseId, Seat
from domain.rules.match import Catalogue

log = structlog.get_logger()


class CloseResult(Model):
    phase: PhaseId
    outcome: Literal["published", "held", "failed", "awaits_scores"]
    failure: str | None = Field(description="The moves stay frozen; close again to retry")
    awaiting: PhaseId | None = Field(description="The phase now open, if there is one")


class Hosting:
    def __init__(
        self,
        transactions: Transactions,
        games: GameStore,
        index: GameIndex,
        rules: Catalogue,
        stamp: Stamper,
    ) -> None:
        self._transactions = transactions
        self._games = games
        self._index = index
        self._rules = rules
        self._stamp = stamp
        self._unfinished: dict[str, Tries] = {}

    def close(self, visitor: Visitor, phase: PhaseId, decision: Json) -> CloseResult:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            game.close(phase, decision, self._rules, self._stamp(host))
        return close_result(game.state, phase)

    def publish(self, visitor: Visitor, phase: PhaseId) -> CloseResult:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            game.publish(phase, self._rules, self._stamp(host))
        return close_result(game.state, phase)

    def close_due_phases(self) -> None:
        """The timer's work. One game's trouble does not hold up another's deadline."""
        unfinished, self._unfinished = self._unfinished, {}
        for game_id in self._index.due(self._stamp.clock.now()):
            tries = unfinished.get(game_id) or Tries(self._transactions)
            try:
                tries.once(partial(self._close_if_due, game_id))
            except NotReady:
                self._unfinished[game_id] = tries
            except Exception:
                log.exception("deadline_failed", game=game_id)
            else:
                log.info("deadline_reached", game=game_id)

    def _close_if_due(self, game_id: str) -> None:
        with self._games.editing(game_id) as game:
            game.close_if_due(self._rules, self._stamp(DEALER))

    def move_deadline(self, visitor: Visitor, phase: PhaseId, to: datetime | timedelta) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            if isinstance(to, datetime):
                timing.set_deadline(game, phase, to, self._stamp(host))
            else:
                timing.move_deadline(game, phase, to, self._stamp(host))

    def plan_decision(self, visitor: Visitor, phase: PhaseId, decision: Json) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            game.plan_decision(phase, decision, self._rules, self._stamp(host))

    def pause(self, visitor: Visitor) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            timing.pause(game, self._stamp(host))

    def resume(self, visitor: Visitor) -> None:
        """Not while the rules are missing, since nobody could move."""
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(host)
            self._rules.get(game.state.setup.match, game.state.revision.rules_version)
            timing.resume(game, stamp)
            game.close_if_due(self._rules, stamp)

    def change_pace(self, visitor: Visitor, pace: Pace) -> None:
        """The open phase keeps its deadline."""
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            timing.change_pace(game, Pace(**dict(pace)), self._stamp(host))

    def change_aliases(self, visitor: Visitor, aliases: dict[Seat, tuple[str, ...]]) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            settings.change_aliases(game, aliases, self._stamp(host))


def close_result(state: GameState, phase: PhaseId) -> CloseResult:
    failure = state.progress.failure
    return CloseResult(
        phase=phase,
        outcome="awaits_scores"
        if state.awaits_scores and state.phases[-1] == phase
        else "failed"
        if failure
        else "held"
        if state.revision.held
        else "published",
        failure=failure,
        awaiting=state.open_phase.phase if state.open_phase else None,
    )
