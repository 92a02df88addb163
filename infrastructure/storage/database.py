"""Connections, transactions and locks, on SQLite or PostgreSQL."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from domain.errors import Invalid

LOCK_TIMEOUT_SECONDS = 10


@dataclass
class _Transaction:
    connection: sa.Connection
    locks: set[str] = field(default_factory=set)
    after_commit: list[Callable[[], object]] = field(default_factory=list)


class Database:
    """A transaction is ambient: every gateway that is used inside `atomic` takes part in it."""

    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._current: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)
        # SQLite has one writer. Queueing here is fairer and quicker than its own busy wait.
        self._writer = threading.Lock() if self.is_sqlite else nullcontext()

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """For reading: the transaction's connection, or else one that sees what has committed."""
        if transaction := self._current.get():
            yield transaction.connection
        else:
            with self.engine.connect() as connection:
                yield connection

    @contextmanager
    def atomic(self, *locks: str) -> Iterator[sa.Connection]:
        if transaction := self._current.get():
            self._lock(transaction, locks)
            yield transaction.connection
            return
        with self._writer, self.engine.connect() as connection:
            transaction = _Transaction(connection)
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            token = self._current.set(transaction)
            try:
                self._lock(transaction, locks)
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                _roll_back(connection)
                raise
            finally:
                self._current.reset(token)
        for action in transaction.after_commit:
            action()

    def after_commit(self, action: Callable[[], object]) -> None:
        if transaction := self._current.get():
            transaction.after_commit.append(action)
        else:
            action()

    def upsert(self, table: sa.Table) -> sa.Insert:
        """An insert that replaces the row with the same primary key."""
        insert = sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)
        rest = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
        keys = list(table.primary_key)
        if not rest:
            return insert.on_conflict_do_nothing(index_elements=keys)
        return insert.on_conflict_do_update(index_elements=keys, set_=rest)

    def close(self) -> None:
        self.engine.dispose()

    def _lock(self, transaction: _Transaction, locks: tuple[str, ...]) -> None:
        for name in () if self.is_sqlite else locks:
            if name not in transaction.locks:
                key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
                transaction.connection.exec_driver_sql("SELECT pg_advisory_xact_lock(%s)", (key,))
                transaction.locks.add(name)


def _roll_back(connection: sa.Connection) -> None:
    try:
        connection.exec_driver_sql("ROLLBACK")
    except sa.exc.SQLAlchemyError:
        connection.invalidate()


def _engine(text: str) -> sa.Engine:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise Invalid(
            "bad_database", "The database must be a URL, such as sqlite:///dealer.db."
        ) from None
    # Transactions are begun by hand, so that SQLite takes its write lock before anything is read.
    options = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True, "max_overflow": 64}
    if url.get_backend_name() == "postgresql":
        timeout = {"options": f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s"}
        url = url.set(drivername="postgresql+psycopg")
        return sa.create_engine(url, connect_args=timeout, pool_size=10, **options)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Invalid("bad_database", "The database must be a SQLite file or PostgreSQL.")
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    timeout_seconds = {"timeout": LOCK_TIMEOUT_SECONDS}
    engine = sa.create_engine(url, connect_args=timeout_seconds, pool_size=10, **options)
    sa.event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")
