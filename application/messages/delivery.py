"""Empties the outbox: in order for each webhook, at least once, backing off on failure."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta

import structlog

from application.messages.ports import (
    Answer,
    Outbox,
    OutboxMessage,
    Trouble,
    Webhook,
    WebhookSender,
)
from application.ports import Clock, Entropy

log = structlog.get_logger()

LEASE = timedelta(seconds=30)
"""Longer than any one request may take. A worker that dies holds a webhook up for this long."""
LONGEST_BACKOFF_SECONDS = 600
PATIENCE = timedelta(days=3)
"""After failing for this long, a webhook waits for a host."""
MOST_CONNECTIONS = 3
"""To the database, however many webhooks are being sent to."""


class Delivery:
    def __init__(
        self, outbox: Outbox, sender: WebhookSender, clock: Clock, entropy: Entropy
    ) -> None:
        self._outbox = outbox
        self._sender = sender
        self._clock = clock
        self._entropy = entropy
        self._turns = threading.BoundedSemaphore(MOST_CONNECTIONS)
        self.objection: Callable[[Webhook], str | None] = lambda _: None
        """Asked before each message: why nothing may be sent there just now."""

    def due(self) -> list[str]:
        return self._outbox.due(self._clock.now())

    def deliver(self, webhook_id: str) -> None:
        """Sends messages until there are no more, or one must wait. No transaction is open
        during a request, so one that is cut off before it is recorded is made again."""
        with self._turns:
            self._deliver(webhook_id)

    def _deliver(self, webhook_id: str) -> None:
        lease, now = self._entropy.secret(), self._clock.now()
        webhook = self._outbox.lease(webhook_id, lease, now, now + LEASE)
        if webhook is None:
            return
        trouble = webhook.trouble
        while message := self._outbox.oldest(webhook_id):
            answer, now = self._send(webhook, message), self._clock.now()
            if answer.fault:
                attempts, since = (trouble.attempts + 1, trouble.since) if trouble else (1, now)
                trouble = Trouble(answer.fault, attempts, since)
                log.warning("delivery_failed", webhook=webhook_id, attempt=attempts)
                self._outbox.release(webhook_id, lease, _next_try(answer, trouble, now), trouble)
                return
            trouble = None
            if answer.sent and not self._outbox.settle(
                webhook_id, lease, message.number, now + LEASE
            ):
                return
            if answer.wait_seconds:
                later = now + timedelta(seconds=answer.wait_seconds)
                self._outbox.release(webhook_id, lease, later, None)
                return
        self._outbox.rest(webhook_id, lease, now)

    def _send(self, webhook: Webhook, message: OutboxMessage) -> Answer:
        if why := self.objection(webhook):
            return Answer(why)
        self._turns.release()  # So that a slow destination delays no other.
        try:
            return self._sender.send(webhook, message)
        except Exception:
            log.exception("carrier_failed", webhook=webhook.id)
            return Answer("Dealer failed to send it. The server's log says where.")
        finally:
            self._turns.acquire()


def _next_try(answer: Answer, trouble: Trouble, now: datetime) -> datetime | None:
    if answer.needs_host or now - trouble.since >= PATIENCE:
        return None
    backoff = min(2 ** (trouble.attempts - 1), LONGEST_BACKOFF_SECONDS)
    return now + timedelta(seconds=answer.wait_seconds or backoff)
