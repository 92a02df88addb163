"""A game's clock: its deadline, its pauses and its pace."""

from datetime import UTC, datetime, timedelta

from domain.errors import Conflict
from domain.game import events, guards
from domain.game.game import Game
from domain.game.pace import Pace
from domain.log.event import Stamp
from domain.model import PhaseId


def move_deadline(game: Game, phase: PhaseId, to: datetime | timedelta, stamp: Stamp) -> None:
    """To a time, or by a span. Resuming a paused game then adds the length of the pause."""
    deadline = guards.new_deadline(game.state, phase, to, stamp.at)
    game.record(events.DeadlineMoved, stamp, phase=phase, deadline=deadline.astimezone(UTC))


def set_deadline(game: Game, phase: PhaseId, at: datetime, stamp: Stamp) -> None:
    """To that very time, even if the game is paused."""
    deadline = guards.new_deadline(game.state, phase, at, stamp.at)
    if deadline <= stamp.at:
        raise guards.bad_deadline()
    kind = events.DeadlineFixed if game.state.paused_at else events.DeadlineMoved
    game.record(kind, stamp, phase=phase, deadline=deadline.astimezone(UTC))


def allow_for_downtime(game: Game, since: datetime, stamp: Stamp) -> None:
    """Where reserves are at stake, gives back the time since a server was last known to run."""
    opening, deadline = game.state.open_phase, game.state.due_at
    since = max(since, game.modified_on)
    if opening and opening.reserves and deadline and since < stamp.at:
        fields = {"since": since, "deadline": deadline + (stamp.at - since)}
        game.record(events.DowntimeAllowed, stamp, phase=opening.phase, **fields)


def pause(game: Game, stamp: Stamp) -> None:
    """Stops the clock. Moves are still taken."""
    guards.may_pause(game.state, stamp.at)
    game.record(events.Paused, stamp)


def resume(game: Game, stamp: Stamp) -> None:
    """Gives back the time that was left, unless a time set during the pause is still ahead."""
    state = game.state
    guards.not_archived(state)
    if not state.paused_at:
        raise Conflict("not_paused", "The game is not paused.")
    deadline = state.progress.deadline
    if deadline and state.open_phase and not (state.deadline_is_fixed and stamp.at < deadline):
        deadline += stamp.at - state.paused_at
    game.record(events.Resumed, stamp, deadline=deadline)


def change_pace(game: Game, pace: Pace, stamp: Stamp) -> None:
    guards.may_change(game.state)
    game.record(events.PaceChanged, stamp, pace=pace)
