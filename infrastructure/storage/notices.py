"""Notices of what a commit changed: to this worker's streams, and through PostgreSQL to others'."""

import secrets
import threading
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import Any

from application.streams.subscribers import Subscribers
from infrastructure.storage.database import Database
from infrastructure.ticker import Task

_CHANNEL = "dealer_changes"
_TOPICS_AT_A_TIME = 20
"""A topic has at most some 330 bytes, and a notification takes 8,000."""


class Notices:
    """A notice is only a hint to read again. One that is lost delays an event, and loses none."""

    subscribers: Subscribers
    """Set when streams are wired, since they are built on games and seasons."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sender = secrets.token_hex(8)
        self._unsent: set[str] = set()
        self._has_unsent = threading.Event()

    @property
    def tasks(self) -> list[Task]:
        if self._database.is_sqlite:
            return []
        return [
            Task("send-notices", self._send, every_seconds=0.01, wanted=self._has_unsent),
            Task("hear-notices", self._listen, every_seconds=0.25),
        ]

    def give(self, topics: Iterable[str]) -> None:
        """If the transaction commits, and not before."""
        self._database.after_commit(partial(self._committed, topics))

    def _committed(self, topics: Iterable[str]) -> None:
        if not self._database.is_sqlite:
            self._unsent.update(topics := list(topics))
            self._has_unsent.set()
        if self.subscribers:
            self.subscribers.changed(topics)

    def _send(self) -> None:
        """Not in the command's transaction: those that notify commit one at a time."""
        self._has_unsent.clear()
        topics = [self._unsent.pop() for _ in range(len(self._unsent))]
        for start in range(0, len(topics), _TOPICS_AT_A_TIME):
            payload = "\n".join([self._sender, *topics[start : start + _TOPICS_AT_A_TIME]])
            self._database.rows(f"SELECT pg_notify('{_CHANNEL}', %(text)s)", {"text": payload})

    def _listen(self) -> None:
        """For as long as a stream is open, on a connection of its own."""
        if not self.subscribers:
            return
        pooled = self._database.engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with closing(connection):
            connection.execute(f"LISTEN {_CHANNEL}")
            self.subscribers.recheck_all()  # For whatever was sent while nothing here listened.
            while self.subscribers:
                for notice in connection.notifies(timeout=0.5):
                    sender, *topics = notice.payload.split("\n")
                    if sender != self._sender:
                        self.subscribers.changed(topics)
