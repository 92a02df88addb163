"""Discord's buttons, and what their ids say: which phase is meant, and never who is acting."""

import hashlib
import re
from dataclasses import dataclass
from typing import Self

from domain.model import Json, PhaseId
from projections.messages import shapes
from projections.messages.news import Notification

_ROW, _BUTTON, _PRIMARY, _SECONDARY = 1, 2, 1, 2
_ID = re.compile(r"([a-z]+):([0-9a-f]+):([0-9a-f]+):([0-9]{1,4}):(.*)")


def short_hash(text: str) -> str:
    """An id holds 100 characters, which the names of a game and a phase could fill."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass(frozen=True)
class Target:
    """The phase that a button is for. Only a ruling has one played again, in a new revision."""

    game: str
    phase: str
    revision: int

    @classmethod
    def of(cls, game_id: str, phase: PhaseId, revision: int) -> Self:
        return cls(short_hash(game_id), short_hash(phase), revision)

    def id(self, verb: str, details: str = "") -> str:
        return f"{verb}:{self.game}:{self.phase}:{self.revision}:{details}"


@dataclass(frozen=True)
class Press:
    verb: str
    target: Target
    details: str

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        if not (found := _ID.fullmatch(custom_id)):
            return None
        verb, game, phase, revision, details = found.groups()
        return cls(verb, Target(game, phase, int(revision)), details)


def phase_to_move_in(notification: Notification) -> PhaseId | None:
    """If the message calls its readers to move, or to lock in."""
    viewer, phases = notification.visible.viewer, notification.visible.phases
    if viewer.is_host:
        return None
    match notification.message:
        case shapes.PhaseOpened(phase=phase) as opened:
            may_lock_in = phase.everyone_locks_in and not opened.absent
            has_move = opened.to_move if viewer.seat else phase.move is not None
            return phase.id if has_move or may_lock_in else None
        case shapes.Reminder(phase=phase_id):
            return phase_id if viewer.seat or phases[-1].move_kind else None
        case shapes.RulingMade(moves=moves) | shapes.ActionTaken(moves=moves) if moves:
            return notification.visible.current
    return None


def button(label: str, custom_id: str, *, primary: bool = False) -> Json:
    style = _PRIMARY if primary else _SECONDARY
    return {"type": _BUTTON, "style": style, "label": label, "custom_id": custom_id}


def move_button(target: Target) -> Json:
    return button("Your move", target.id("open"), primary=True)


def row(*components: Json) -> Json:
    return {"type": _ROW, "components": list(components)}
