"""SQLite's one writer. Transactions that wait together are committed together, with one sync."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from infrastructure.storage.engines import LOCK_TIMEOUT_SECONDS

COMPANY_SECONDS = 0.02
"""How long a transaction waits for those that were called to commit it, before it does so."""

call_next_writer: ContextVar[Callable[[], bool]] = ContextVar("next", default=lambda: False)
"""Set by whoever keeps commands waiting. It starts the next one, and says whether there was one."""


@dataclass
class _Group:
    ended: threading.Event = field(default_factory=threading.Event)
    failure: BaseException | None = None


class Writer:
    """Nobody leaves `transaction`, even by a refusal, until all that they could read is on disk."""

    def __init__(self, engine: sa.Engine, run: Callable[[sa.Connection, str], object]) -> None:
        self._engine = engine
        self._run = run
        # Queueing here is fairer and quicker than SQLite's own busy wait.
        self._lock = threading.Lock()
        self._connection: sa.Connection | None = None
        self._open: _Group | None = None

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        if not self._lock.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise sa.exc.TimeoutError("The database has been busy for too long")
        try:
            connection = self._connection = self._connection or self._engine.connect()
            joins, group = self._open is not None, self._open or _Group()
            self._open = group
            try:
                self._run(connection, "SAVEPOINT joined" if joins else "BEGIN IMMEDIATE")
                yield connection
            except BaseException:
                self._end(group, *(("ROLLBACK TO joined", "COMMIT") if joins else ("ROLLBACK",)))
                if joins and group.failure:
                    raise group.failure from None
                raise
            # After some errors SQLite undoes the whole group by itself, and COMMIT then fails.
            driver: Any = connection.connection.dbapi_connection
            if not (driver.in_transaction and call_next_writer.get()()):
                self._end(group, "COMMIT")
        finally:
            self._lock.release()
        if not group.ended.wait(COMPANY_SECONDS):
            with self._lock:
                if not group.ended.is_set():
                    self._end(group, "COMMIT")
        if group.failure:
            raise group.failure

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _end(self, group: _Group, *statements: str) -> None:
        connection = self._connection
        assert connection is not None
        try:
            for statement in statements:
                self._run(connection, statement)
        except BaseException as error:
            group.failure = error
            # Closing a connection undoes whatever SQLite has not undone by itself.
            with suppress(sa.exc.SQLAlchemyError):
                connection.invalidate()
            self.close()
        finally:
            self._open = None
            group.ended.set()
