"""The eventsourcing library's recorder, on SQLAlchemy Core and in the command's transaction."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from eventsourcing.persistence import (
    ApplicationRecorder,
    IntegrityError,
    Notification,
    ProgrammingError,
    StoredEvent,
    Subscription,
)

from infrastructure.storage.database import Database, Parameters
from infrastructure.storage.tables import events

_COLUMNS = ("log_id", "position", "topic", "state")
_INSERT = events.insert().values({c: sa.bindparam(c) for c in _COLUMNS}).returning(events.c.id)
_SELECT = (
    sa.select(events.c.position, events.c.topic, events.c.state)
    .where(events.c.log_id == sa.bindparam("log_id"), events.c.position > sa.bindparam("after"))
    .order_by(events.c.position)
)


class SqlRecorder(ApplicationRecorder):
    """It takes no table lock, so on PostgreSQL ids need not follow commit order.

    Nothing may follow the whole log by id. Side effects go through an outbox.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._insert = database.compile(_INSERT)
        self._select = database.compile(_SELECT)

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int]:
        rows: list[Parameters] = [
            {
                "log_id": str(event.originator_id),
                "position": event.originator_version,
                "topic": event.topic,
                "state": event.state,
            }
            for event in stored_events
        ]
        try:
            with self._database.atomic():
                return [self._database.rows(self._insert, row)[0][0] for row in rows]
        except sa.exc.IntegrityError as error:
            raise IntegrityError("An event already stands at that position") from error

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
        topic: str | None = None,
    ) -> Sequence[StoredEvent]:
        given: Parameters = {"log_id": str(originator_id), "after": -1 if gt is None else gt}
        if lte is None and topic is None and limit is None and not desc:
            found = self._database.rows(self._select, given)
            return [StoredEvent(originator_id, *row) for row in found]
        query = _SELECT
        if lte is not None:
            query = query.where(events.c.position <= lte)
        if topic is not None:
            query = query.where(events.c.topic == topic)
        if desc:
            query = query.order_by(None).order_by(events.c.position.desc())
        if limit is not None:
            query = query.limit(limit)
        with self._database.connect() as connection:
            return [StoredEvent(originator_id, *row) for row in connection.execute(query, given)]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        query = sa.select(events).order_by(events.c.id).limit(limit)
        if start is not None:
            query = query.where(events.c.id >= (start if inclusive_of_start else start + 1))
        if stop is not None:
            query = query.where(events.c.id <= stop)
        if topics:
            query = query.where(events.c.topic.in_(topics))
        with self._database.connect() as connection:
            return [
                Notification(row.log_id, row.position, row.topic, row.state, row.id)
                for row in connection.execute(query)
            ]

    def max_notification_id(self) -> int | None:
        with self._database.connect() as connection:
            latest: int | None = connection.scalar(sa.select(sa.func.max(events.c.id)))
            return latest

    def subscribe(
        self, gt: int | None = None, topics: Sequence[str] = ()
    ) -> Subscription[ApplicationRecorder]:
        raise ProgrammingError("Ids do not follow commit order, so the log cannot be followed")

    def logs_begun_by(self, topic: str) -> list[str]:
        query = sa.select(events.c.log_id).where(events.c.position == 1, events.c.topic == topic)
        with self._database.connect() as connection:
            return list(connection.scalars(query.order_by(events.c.id)))
