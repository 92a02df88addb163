"""Webhooks, and the queue of messages that each has."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from application.messages.ports import OutboxMessage, Trouble, Webhook
from domain.rules.audience import Viewer
from infrastructure.storage.database import Database
from infrastructure.storage.message_tables import outbox, webhooks

_DUE = (
    sa.select(webhooks.c.id)
    .where(webhooks.c.due_at <= sa.bindparam("now"))
    .order_by(webhooks.c.due_at)
)
_OF = (
    sa.select(webhooks)
    .where(webhooks.c.scope.in_(sa.bindparam("scopes")))
    .order_by(webhooks.c.created_at, webhooks.c.id)
)
_UNTROUBLED = {"cause": None, "attempts": None, "failing_since": None}


class SqlWebhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, webhook: Webhook) -> None:
        row = {
            name: getattr(webhook, name)
            for name in ("id", "scope", "format", "url", "secret", "created_at", "owned")
        }
        audience = {"for_hosts": webhook.viewer.is_host, "seat": webhook.viewer.seat}
        with self._database.atomic() as connection:
            connection.execute(webhooks.insert().values(letters=0, **row, **audience))

    def of(self, scopes: Sequence[str]) -> list[Webhook]:
        with self._database.connect() as connection:
            return [_webhook(row) for row in connection.execute(_OF, {"scopes": scopes})]

    def failing_scopes(self) -> set[str]:
        query = sa.select(webhooks.c.scope).where(webhooks.c.cause.is_not(None))
        with self._database.connect() as connection:
            return set(connection.scalars(query))

    def readdress(self, webhook_id: str, url: str, now: datetime) -> None:
        with self._database.atomic() as connection:
            moved = _update(webhook_id).values(url=url, lease=None, due_at=now, **_UNTROUBLED)
            connection.execute(moved)

    def remove(self, webhook_id: str) -> None:
        with self._database.atomic() as connection:
            connection.execute(webhooks.delete().filter_by(id=webhook_id))
            connection.execute(outbox.delete().filter_by(webhook_id=webhook_id))


class SqlOutbox:
    """Every change begins by updating the webhook's row, whose lock puts them in order."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, webhook_id: str, messages: Sequence[OutboxMessage], now: datetime) -> None:
        if not messages:
            return
        idle = webhooks.c.due_at.is_(None) & webhooks.c.cause.is_(None)
        due_at = sa.case((idle, sa.literal(now, webhooks.c.due_at.type)), else_=webhooks.c.due_at)
        count = _update(webhook_id).values(
            letters=webhooks.c.letters + len(messages), due_at=due_at
        )
        with self._database.atomic() as connection:
            last = connection.execute(count.returning(webhooks.c.letters)).scalar_one()
            rows = [
                vars(message) | {"webhook_id": webhook_id, "number": number}
                for number, message in enumerate(messages, last - len(messages) + 1)
            ]
            connection.execute(outbox.insert(), rows)

    def waiting(self, webhook_id: str) -> int:
        query = sa.select(sa.func.count()).where(outbox.c.webhook_id == webhook_id)
        with self._database.connect() as connection:
            return connection.execute(query).scalar_one()

    def oldest(self, webhook_id: str) -> OutboxMessage | None:
        query = sa.select(outbox).filter_by(webhook_id=webhook_id).order_by(outbox.c.number)
        with self._database.connect() as connection:
            row = connection.execute(query.limit(1)).first()
        return None if row is None else OutboxMessage(row.type, row.body, row.picture, row.number)

    def due(self, now: datetime) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(_DUE, {"now": now}))

    def lease(self, webhook_id: str, lease: str, now: datetime, until: datetime) -> Webhook | None:
        take = _update(webhook_id).where(webhooks.c.due_at <= now).values(lease=lease, due_at=until)
        with self._database.atomic() as connection:
            row = connection.execute(take.returning(webhooks)).first()
        return None if row is None else _webhook(row)

    def settle(self, webhook_id: str, lease: str, number: int, until: datetime) -> bool:
        renew = _update(webhook_id).filter_by(lease=lease).values(due_at=until, **_UNTROUBLED)
        with self._database.atomic() as connection:
            held = connection.execute(renew).rowcount > 0
            if held:
                connection.execute(outbox.delete().filter_by(webhook_id=webhook_id, number=number))
            return held

    def release(
        self, webhook_id: str, lease: str, due_at: datetime | None, trouble: Trouble | None
    ) -> None:
        release = _update(webhook_id).filter_by(lease=lease).values(lease=None, due_at=due_at)
        if trouble:
            release = release.values(
                cause=trouble.cause, attempts=trouble.attempts, failing_since=trouble.since
            )
        with self._database.atomic() as connection:
            connection.execute(release)

    def rest(self, webhook_id: str, lease: str, now: datetime) -> None:
        release = _update(webhook_id).filter_by(lease=lease).values(lease=None, due_at=None)
        with self._database.atomic() as connection:
            if connection.execute(release).rowcount and self.waiting(webhook_id):
                connection.execute(_update(webhook_id).values(due_at=now))

    def revive(self, webhook_id: str, now: datetime, *, skip: bool) -> bool:
        stuck = webhooks.c.cause.is_not(None) & webhooks.c.lease.is_(None)
        wake = _update(webhook_id).where(stuck).values(due_at=now, **(_UNTROUBLED if skip else {}))
        with self._database.atomic() as connection:
            woken = connection.execute(wake).rowcount > 0
            if woken and skip and (message := self.oldest(webhook_id)):
                skipped = outbox.delete().filter_by(webhook_id=webhook_id, number=message.number)
                connection.execute(skipped)
            return woken


def _update(webhook_id: str) -> sa.Update:
    return webhooks.update().filter_by(id=webhook_id)


def _webhook(row: Any) -> Webhook:
    return Webhook(
        id=row.id,
        scope=row.scope,
        viewer=Viewer(row.seat, row.for_hosts),
        format=row.format,
        url=row.url,
        secret=row.secret,
        created_at=row.created_at,
        due_at=row.due_at,
        owned=bool(row.owned),
        trouble=Trouble(row.cause, row.attempts, row.failing_since) if row.cause else None,
    )
