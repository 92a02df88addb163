"""From a database's URL to a pool of durable connections that outlives the database's restarts."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from domain.errors import Conflict, Invalid
from infrastructure.storage.urls import database_url

LOCK_TIMEOUT_SECONDS = 10
OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""

# Transactions are begun and ended by hand, so that SQLite takes its write lock before any read.
_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "pool_reset_on_return": None,
    "hide_parameters": True,
}
_KEPT_OPEN = 12
_POOL: dict[str, Any] = {
    "pool_size": _KEPT_OPEN,
    "pool_use_lifo": True,
    "pool_timeout": LOCK_TIMEOUT_SECONDS,
}
_BESIDE_REQUESTS = 20
"""Connections for background work. With all of it waiting for a lock, some are left for reads."""

# A database that has gone silent is given up on, and a frozen server gives up its locks.
_PATIENCE = {"connect_timeout": "5", "keepalives_idle": "30", "tcp_user_timeout": "15000"}
_SESSION = f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s -c idle_in_transaction_session_timeout=120s"


def engine_for(given: str | sa.URL, threads: int = 0) -> sa.Engine:
    """Touches nothing until the first connection is asked for. `threads` are in each lane."""
    url = database_url(given)
    try:
        return _sqlite(url) if url.drivername == "sqlite" else _postgresql(url, threads)
    except (sa.exc.ArgumentError, ValueError) as error:
        raise Invalid("bad_database", f"In the database's parameters: {error}") from None


def untouching_engine(path: Path) -> sa.Engine:
    """For reading a SQLite file without changing its journal mode or folding in its WAL."""
    # Read-only, SQLite would leave behind the WAL files that it makes where there are none.
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT_SECONDS),
        poolclass=sa.NullPool,
        **_OPTIONS,
    )


def _sqlite(url: sa.URL) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, v)) for v in (OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        detail = (
            f"Dealer needs SQLite {needed} or later, and this Python has {found}. "
            "Install a newer Python or SQLite, or use PostgreSQL."
        )
        raise Conflict("old_sqlite", detail)
    path = Path(str(url.database))
    engine = sa.create_engine(
        url,
        connect_args={"timeout": LOCK_TIMEOUT_SECONDS},
        max_overflow=-1,
        **_POOL,
        **_OPTIONS,
    )
    sa.event.listen(engine, "do_connect", lambda *_: _create_privately(path))
    sa.event.listen(engine, "connect", _make_durable)
    return engine


def _create_privately(path: Path) -> None:
    """The file holds seeds and secret moves, so only its owner may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    # On macOS, a plain sync leaves a commit in the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


def _postgresql(url: sa.URL, threads: int) -> sa.Engine:
    given = dict(url.query)
    session = {"options": f"{_SESSION} {given.get('options', '')}", "client_encoding": "utf8"}
    url = url.set(query={**_PATIENCE, **given, **session})
    # No thread asks for a second while it holds one, so waiting for one cannot deadlock.
    most = 2 * threads + _BESIDE_REQUESTS
    engine = sa.create_engine(url, max_overflow=most - _KEPT_OPEN, **_POOL, **_OPTIONS)
    sa.event.listen(engine, "checkout", _refuse_if_hung_up)
    return engine


def _refuse_if_hung_up(connection: Any, *_: object) -> None:
    """Has the pool replace its connections after a restart, without a ping's round trip."""
    try:
        # The first read may bring only the server's farewell. The second meets the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except connection.OperationalError as error:
        raise sa.exc.InvalidatePoolError from error
