"""SQLite's one writer. A transaction may leave its commit to the next, and so share one sync."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa

from infrastructure.storage.engines import LOCK_TIMEOUT_SECONDS

Owed = list[Callable[[], object]]
"""What must be called, in order and without raising, before anybody is told of a transaction."""


@dataclass
class _Group:
    """Transactions that commit together. Each after the first has a savepoint."""

    size: int = 0
    has_ended: bool = False
    failure: BaseException | None = None


class Writer:
    def __init__(self, engine: sa.Engine, run: Callable[[sa.Connection, str], object]) -> None:
        self._engine = engine
        self._run = run
        # Queueing here is fairer and quicker than SQLite's own busy wait.
        self._lock = threading.Lock()
        self._connection: sa.Connection | None = None
        self._open: _Group | None = None

    @contextmanager
    def transaction(self, owed: Owed | None) -> Iterator[sa.Connection]:
        """Without `owed`, it commits at once. So does a refusal, for those whose work it saw."""
        if not self._lock.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise sa.exc.TimeoutError("The database has been busy for too long")
        try:
            connection = self._connection = self._connection or self._connect()
            joins, group = self._open is not None, self._open or _Group()
            self._open = group
            # Its own name, or a savepoint that failed to be made would mean the one before.
            group.size += 1
            mark = f"joined_{group.size}"
            try:
                self._run(connection, f"SAVEPOINT {mark}" if joins else "BEGIN IMMEDIATE")
                yield connection
            except BaseException:
                self._end(group, *((f"ROLLBACK TO {mark}", "COMMIT") if joins else ("ROLLBACK",)))
                if joins and group.failure:
                    raise group.failure from None
                raise
            # After some errors SQLite undoes the whole group by itself, and COMMIT then fails.
            driver: Any = connection.connection.dbapi_connection
            if owed is not None and driver.in_transaction:
                owed.append(partial(self._commit, group))
                return
            self._end(group, "COMMIT")
        finally:
            self._lock.release()
        if group.failure:
            raise group.failure

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connect(self) -> sa.Connection:
        connection = self._engine.connect()
        # Or a group's savepoints would spill into a temporary file.
        self._run(connection, "PRAGMA temp_store=MEMORY")
        return connection

    def _commit(self, group: _Group) -> None:
        if not group.has_ended:
            with self._lock:
                if self._open is group:
                    self._end(group, "COMMIT")
        if group.failure:
            raise group.failure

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
            self._open, group.has_ended = None, True
