"""Connections, transactions and locks, on SQLite or PostgreSQL."""

import functools
import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from infrastructure.storage.engines import engine_for, untouching_engine
from infrastructure.storage.writer import Owed, Writer

UNAVAILABLE = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
"""What is raised when the database is down, full or too busy, and the work may be tried again."""

Parameters = Mapping[str, str | int | bytes]


@dataclass
class _Transaction:
    connection: sa.Connection
    locks: set[str] = field(default_factory=set)
    after_commit: list[Callable[[], object]] = field(default_factory=list)


class Database:
    """A transaction is ambient: every gateway that is used inside `atomic` takes part in it."""

    def __init__(self, url: str | sa.URL, threads: int = 0) -> None:
        self.engine = engine_for(url, threads)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.file = Path(str(self.engine.url.database)) if self.is_sqlite else None
        self._current: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)
        self._owed: ContextVar[Owed | None] = ContextVar("owed", default=None)
        self._writer = Writer(self.engine, self._say) if self.is_sqlite else None
        # SQLite's connections never go stale, so `rows` keeps its own and skips the pool's checks.
        self._readers: list[sa.PoolProxiedConnection] = []

    @property
    def is_open(self) -> bool:
        return self._current.get() is not None

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """For reading: the transaction's connection, or else one that sees what has committed."""
        if transaction := self._current.get():
            yield transaction.connection
        else:
            with self.engine.connect() as connection:
                yield connection

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """Sees the whole database as it was at one moment, and leaves it exactly as it is."""
        engine = untouching_engine(self.file) if self.file else self.engine
        with engine.connect() as connection:
            mode = "" if self.is_sqlite else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
            connection.exec_driver_sql(f"BEGIN{mode}")
            try:
                yield connection
            finally:
                _roll_back(connection)

    @contextmanager
    def atomic(self, *locks: str) -> Iterator[sa.Connection]:
        if transaction := self._current.get():
            self._lock(transaction, locks)
            yield transaction.connection
            return
        owed = self._owed.get()
        begun = self._writer.transaction(owed) if self._writer else self._on_postgresql(locks)
        with begun as connection:
            transaction = _Transaction(connection, set(locks))
            token = self._current.set(transaction)
            try:
                yield connection
            finally:
                self._current.reset(token)
        if owed:
            owed += transaction.after_commit
            return
        for action in transaction.after_commit:
            action()

    @contextmanager
    def owing(self, owed: Owed | None) -> Iterator[None]:
        """Within this, a transaction may leave its commit in `owed`, and is not yet to be read."""
        token = self._owed.set(owed)
        try:
            yield
        finally:
            self._owed.reset(token)

    def after_commit(self, action: Callable[[], object]) -> None:
        if transaction := self._current.get():
            transaction.after_commit.append(action)
        else:
            action()

    def upsert(self, table: sa.Table) -> sa.Insert:
        """An insert that replaces the row with the same primary key."""
        return _upsert(table, self.is_sqlite)

    def compile(self, statement: sa.ClauseElement) -> str:
        """For `rows`, which serves the few statements that every poll and every move runs.

        It skips SQLAlchemy's execution layer, which costs more than such a statement does, and
        with it every conversion: parameters and columns must be text, integers or bytes.
        """
        return _compiled(statement, self.is_sqlite)

    def rows(self, compiled: str, parameters: Parameters) -> list[Any]:
        transaction = self._current.get()
        if transaction:
            return self._run(transaction.connection.connection, compiled, parameters)
        pooled = self._reader()
        try:
            return self._run(pooled, compiled, parameters)
        finally:
            if self.is_sqlite:
                self._readers.append(pooled)
            else:
                pooled.close()

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        while self._readers:
            self._readers.pop().close()
        self.engine.dispose()

    def _reader(self) -> sa.PoolProxiedConnection:
        with suppress(IndexError):
            return self._readers.pop()
        try:
            return self.engine.raw_connection()
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise self._translated(error) from error

    def _run(self, pooled: Any, sql: str, parameters: Parameters | None = None) -> list[Any]:
        try:
            cursor = pooled.dbapi_connection.execute(sql, parameters or ())
            return cursor.fetchall() if self.is_sqlite or cursor.rownumber is not None else []
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise self._translated(error) from error

    def _translated(self, error: Exception) -> Exception:
        base = self.engine.dialect.loaded_dbapi.Error
        translated: Exception = sa.exc.DBAPIError.instance(None, None, error, base)
        return translated

    def _say(self, connection: sa.Connection, *statements: str) -> None:
        """Sends them together, since a round trip is most of their cost."""
        self._run(connection.connection, "; ".join(statements))

    def _lock(self, transaction: _Transaction, locks: Sequence[str]) -> None:
        if not self.is_sqlite and (new := [n for n in locks if n not in transaction.locks]):
            self._say(transaction.connection, *map(_locking, new))
            transaction.locks.update(new)

    @contextmanager
    def _on_postgresql(self, locks: Sequence[str]) -> Iterator[sa.Connection]:
        with self.engine.connect() as connection:
            try:
                # Whatever the default is, a read after a lock must see what its last holder wrote.
                self._say(connection, "BEGIN ISOLATION LEVEL READ COMMITTED", *map(_locking, locks))
                yield connection
                pooled: Any = connection.connection
                # After a failed statement, COMMIT would be answered by rolling back in silence.
                if pooled.dbapi_connection.info.transaction_status.name != "INTRANS":
                    raise sa.exc.PendingRollbackError("A statement failed, so nothing is committed")
                self._say(connection, "COMMIT")
            except BaseException:
                _roll_back(connection)
                raise


@functools.cache
def _upsert(table: sa.Table, is_sqlite: bool) -> sa.Insert:
    insert = sqlite.insert(table) if is_sqlite else postgresql.insert(table)
    rest = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
    keys = list(table.primary_key)
    if not rest:
        return insert.on_conflict_do_nothing(index_elements=keys)
    return insert.on_conflict_do_update(index_elements=keys, set_=rest)


@functools.lru_cache(maxsize=256)
def _compiled(statement: sa.ClauseElement, is_sqlite: bool) -> str:
    on_postgresql = sa.make_url("postgresql+psycopg://").get_dialect()
    dialect = sqlite.dialect(paramstyle="named") if is_sqlite else on_postgresql()
    return str(statement.compile(dialect=dialect))


def _locking(lock: str) -> str:
    key = int.from_bytes(hashlib.sha256(lock.encode()).digest()[:8]) >> 1
    return f"SELECT pg_advisory_xact_lock({key})"


def _roll_back(connection: sa.Connection) -> None:
    try:
        connection.exec_driver_sql("ROLLBACK")
    except sa.exc.SQLAlchemyError:
        connection.invalidate()
