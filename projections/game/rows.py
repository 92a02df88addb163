"""Which stored views a command's events change, and what they now hold."""

import operator
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from pydantic import Field

from domain.game.events import ArchiveCause, LockedIn, MoveSubmitted
from domain.game.state import GameState
from domain.log.event import Event
from domain.model import Model, PhaseId, Seat
from domain.rules.audience import HOST, SPECTATOR, Viewer
from projections.game import now
from projections.game.visible import StoredRevision
from projections.game.waits import Wait, waits

REVISIONS = "chronicle"


class Row(NamedTuple):
    reader: str
    part: str
    body: str


class GameSummary(Model):
    """A game's row in the index that the timer and a host's list read."""

    id: str
    match: str
    title: str
    season: str | None
    players: tuple[Seat, ...]
    status: str
    phase: PhaseId | None
    revision: int
    created_at: datetime
    due_at: datetime | None
    names: dict[Seat, str] = Field(default_factory=dict)
    archived: ArchiveCause | None = None
    waits_for: tuple[Wait, ...] = Field(default=(), description="What its hosts have to attend to")
    has_reserves: bool = Field(default=False, exclude_if=operator.not_)


def reader_of(viewer: Viewer) -> str:
    return "hosts" if viewer.is_host else "public" if viewer.seat is None else f"seat:{viewer.seat}"


def is_viewer(reader: str) -> bool:
    return reader in ("hosts", "public") or reader.startswith("seat:")


def senders_alone(events: Sequence[Event]) -> set[Seat] | None:
    """The senders, if the events change nothing but what has been sent."""
    sent = [event for event in events if isinstance(event, MoveSubmitted | LockedIn)]
    return {event.seat for event in sent} if len(sent) == len(events) else None


def moves_rows(state: GameState, seats: Sequence[Seat]) -> Iterator[Row]:
    yield _row(HOST, "moves", now.host_moves(state))
    for seat in seats:
        yield _row(Viewer(seat), "moves", now.player_moves(state, seat))


def all_rows(state: GameState, before: GameState | None = None) -> Iterator[Row]:
    """Leaves out the row of a revision that had already ended `before`."""
    yield from moves_rows(state, state.setup.seats)
    yield _row(SPECTATOR, "standing", now.public_view(state))
    yield _row(HOST, "standing", now.host_overview(state))
    for seat in state.setup.seats:
        yield _row(Viewer(seat), "standing", now.player_overview(state, seat))
    written = len(before.earlier) if before and before.setup == state.setup else 0
    for revision in (*state.earlier[written:], state.revision):
        stored_revision = StoredRevision(setup=state.setup, revision=revision)
        yield Row(REVISIONS, str(revision.number), stored_revision.model_dump_json())


def joined(parts: dict[str, str]) -> str:
    """One JSON object from a view's parts, without parsing them."""
    if "moves" not in parts:
        return parts["standing"]
    return f"{parts['standing'][:-1]},{parts['moves'][1:]}"


def summary(state: GameState) -> GameSummary:
    current = state.revision.current
    return GameSummary(
        id=state.id,
        match=state.setup.match,
        title=state.setup.title,
        season=state.setup.season,
        players=state.setup.seats,
        names=state.setup.names,
        archived=state.archived,
        status=state.status,
        phase=current.phase if current else None,
        revision=state.revision.number,
        created_at=state.created_at,
        # A ruling, or moves carried forward, can complete a phase with no submission to close it.
        due_at=state.created_at if state.awaits_nobody else state.closes_at,
        has_reserves=bool(state.open_phase and state.open_phase.reserves),
        waits_for=waits(now.host_overview(state), by_workbook=bool(current and current.calculated)),
    )


def _row(viewer: Viewer, part: str, view: Model) -> Row:
    return Row(reader_of(viewer), part, view.model_dump_json())
