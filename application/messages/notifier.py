"""Fills the outbox: as commands change a game or a season, and as reminders fall due."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial

import structlog

from application.game.store import GameStore
from application.messages.ports import Outbox, ReminderTimes, Webhook, WebhookStore
from application.messages.writer import MessageWriter
from application.ports import Clock
from domain.game.events import PaceChanged
from domain.game.state import GameState
from domain.log.event import Event
from domain.rules.audience import Viewer
from domain.season.events import HoldsPlaced
from domain.season.state import SeasonState
from projections.messages import news
from projections.messages.remarks import RemarkMessage, remark_news
from projections.messages.season_news import SeasonNews, season_news

log = structlog.get_logger()


class Notifier:
    def __init__(
        self,
        games: GameStore,
        webhooks: WebhookStore,
        outbox: Outbox,
        reminders: ReminderTimes,
        writer: MessageWriter,
        clock: Clock,
    ) -> None:
        self._games = games
        self._webhooks = webhooks
        self._outbox = outbox
        self._reminders = reminders
        self._writer = writer
        self._clock = clock

    def follow(self, before: GameState | None, state: GameState, events: Sequence[Event]) -> None:
        if not any(isinstance(event, (*news.NEWSWORTHY, PaceChanged)) for event in events):
            return
        if not (webhooks := self._listening(state)):
            return
        at = events[-1].timestamp
        if before is None:
            self._tell(state, webhooks, partial(news.introduction, state), at)
        else:
            self._tell(state, webhooks, partial(news.news, before, events), at)
        if before is None or _schedule(before) != _schedule(state):
            self._plan_reminder(state, at)

    def follow_season(
        self, before: SeasonState | None, state: SeasonState, events: Sequence[Event]
    ) -> None:
        if before is None or all(isinstance(event, HoldsPlaced) for event in events):
            return
        at = events[-1].timestamp
        for webhook in self._webhooks.of([state.id]):
            viewer = webhook.viewer
            told: list[SeasonNews | RemarkMessage] = [
                *season_news(before, state, viewer),
                *remark_news(state.remarks, len(before.remarks), viewer),
            ]
            messages = [
                written
                for message in told
                for written in self._writer.write_season(state, viewer, message, webhook.format, at)
            ]
            self._outbox.add(webhook.id, messages, at)

    def introduce(self, state: GameState, webhook: Webhook) -> None:
        """Tells a new webhook of the open phase. The caller holds the game's lock."""
        now = self._clock.now()
        self._tell(state, [webhook], partial(news.introduction, state), now)
        if len(self._listening(state)) == 1:  # No reminder is planned while nobody listens.
            self._plan_reminder(state, now)

    def send_due_reminders(self) -> None:
        for game_id in self._reminders.due(self._clock.now()):
            try:
                with self._games.editing(game_id) as game:
                    self._remind(game.state)
            except Exception:
                log.exception("reminder_failed", game=game_id)

    def _remind(self, state: GameState) -> None:
        """Under the game's lock, so only one server finds it still due. Several that were
        missed while no server ran go out as one, and none goes out after the deadline."""
        now, planned = self._clock.now(), self._reminders.get(state.id)
        if planned is None or planned > now:
            return
        if state.due_at and now < state.due_at:
            self._tell(state, self._listening(state), partial(news.reminders, state), now)
        self._plan_reminder(state, now)

    def _plan_reminder(self, state: GameState, now: datetime) -> None:
        at = state.due_at and state.setup.pace.next_reminder(state.due_at, now)
        self._reminders.set(state.id, at)

    def _listening(self, state: GameState) -> list[Webhook]:
        if state.archived:
            return []
        return self._webhooks.of([scope for scope in (state.id, state.setup.season) if scope])

    def _tell(
        self,
        state: GameState,
        webhooks: Iterable[Webhook],
        notifications_for: Callable[[Viewer], Iterable[news.Notification]],
        at: datetime,
    ) -> None:
        for webhook in webhooks:
            if webhook.viewer.seat in (None, *state.setup.seats):
                messages = [
                    message
                    for notification in notifications_for(webhook.viewer)
                    for message in self._writer.write(state.id, notification, webhook, at)
                ]
                self._outbox.add(webhook.id, messages, at)


def _schedule(state: GameState) -> tuple[object, ...]:
    return state.due_at, state.setup.pace.remind_seconds
