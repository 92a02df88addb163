"""From a database's URL to a pool of durable connections that outlives the database's restarts."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from domain.errors import Invalid

LOCK_TIMEOUT_SECONDS = 10

# Transactions are begun and ended by hand, so that SQLite takes its write lock before any read.
_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "pool_reset_on_return": None,
    "hide_parameters": True,
}
# The number of threads is what bounds the connections.
_POOL: dict[str, Any] = {"pool_size": 12, "max_overflow": -1, "pool_use_lifo": True}

# A database that has gone silent is given up on, and a frozen server gives up its locks.
_PATIENCE = {"connect_timeout": "5", "keepalives_idle": "30", "tcp_user_timeout": "15000"}
_SESSION = f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s -c idle_in_transaction_session_timeout=120s"


def engine_for(given: str | sa.URL) -> sa.Engine:
    """Touches nothing until the first connection is asked for."""
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        detail = "The database must be a URL, such as sqlite:///dealer.db."
        raise Invalid("bad_database", detail) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _postgresql(url)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Invalid("bad_database", "The database must be a SQLite file or PostgreSQL.")
    return _sqlite(url)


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
    path = Path(str(url.database))
    engine = sa.create_engine(
        url.set(drivername="sqlite"),
        connect_args={"timeout": LOCK_TIMEOUT_SECONDS},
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
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


def _postgresql(url: sa.URL) -> sa.Engine:
    given = dict(url.query)
    session = {"options": f"{_SESSION} {given.get('options', '')}", "client_encoding": "utf8"}
    url = url.set(drivername="postgresql+psycopg", query={**_PATIENCE, **given, **session})
    engine = sa.create_engine(url, **_POOL, **_OPTIONS)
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
