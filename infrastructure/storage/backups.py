"""Copies a whole database into a SQLite file, and such a file into an empty database."""

import os
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from domain.errors import Conflict, Invalid
from infrastructure.storage import schema
from infrastructure.storage.database import Database
from infrastructure.storage.engines import untouching_engine

_ROWS_AT_A_TIME = 500
_LARGE_ROWS_AT_A_TIME = {"pictures": 20, "replies": 20}
_VERSION_TABLE = "alembic_version"


def back_up(source: Database, path: Path, drafts: Path | None = None) -> None:
    """As of one moment, and holding up no writer. The file appears whole or not at all."""
    if path.exists():
        raise Conflict("file_exists", f"{path} already exists. Choose another name.")
    if not schema.stored_revisions(source):
        raise Invalid("no_database", "That database holds nothing of Dealer's to back up.")
    with tempfile.TemporaryDirectory(prefix=".dealer-backup-", dir=drafts or path.parent) as folder:
        draft = Path(folder) / "draft"
        if source.file:
            _copy_file(source.file, draft)
        else:
            with closing(_file(draft)) as target:
                _copy(source, target)
            # Only a connection that has the file to itself can change its journal.
            with untouching_engine(draft).connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
        draft.replace(path)
    _sync_folder(path.parent)


def restore(path: Path, target: Database) -> None:
    """In one transaction, so a restore that fails leaves the target empty."""
    if not path.is_file():
        raise Invalid("bad_backup", f"There is no file {path.absolute()}. Give its folder too.")
    with closing(_file(path)) as source:
        if not _is_dealers(source):
            raise Invalid("bad_backup", f"{path} is not a backup that Dealer took, or is cut off.")
        if schema.stored_revisions(target):
            detail = "That database is in use. Restore into a new file or an empty database."
            if target.file:
                detail += " Or stop Dealer, and add --replace."
            raise Conflict("database_in_use", detail)
        _copy(source, target)


def restore_over(path: Path, file: Path) -> Path:
    """Answers with the folder to which the old database is moved, since it may be wanted yet."""
    _refuse_if_open(file)
    with tempfile.TemporaryDirectory(prefix=".dealer-restore-", dir=file.parent) as folder:
        draft = Path(folder) / "draft"
        with closing(_file(draft)) as target:
            restore(path, target)
        aside = Path(tempfile.mkdtemp(prefix=f"{file.name}-replaced-", dir=file.parent))
        for name in (file.name, f"{file.name}-wal", f"{file.name}-shm"):
            with suppress(FileNotFoundError):
                file.with_name(name).rename(aside / name)
        draft.replace(file)
    _sync_folder(file.parent)
    return aside


def is_whole(path: Path) -> bool:
    """Reads all of a SQLite file."""
    try:
        with untouching_engine(path).connect() as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
            return verdict == "ok" and sa.inspect(connection).has_table(_VERSION_TABLE)
    except sa.exc.DatabaseError:
        return False


def cause_of(error: Exception) -> str:
    """In a line, from trouble with a database or a disk."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(cause).strip().partition("\n")[0]


def _copy_file(file: Path, draft: Path) -> None:
    """SQLite does this without the interpreter's lock, which a server's requests need."""
    draft.touch(0o600)
    with untouching_engine(file).connect() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (str(draft.absolute()),))
    with draft.open("r+b") as written:
        _sync(written.fileno())


def _refuse_if_open(file: Path) -> None:
    """A server would go on acknowledging moves in the file that was set aside."""
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # A damaged file is what a restore is for.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                detail = "Dealer is running on that database. Stop it, and then restore."
                raise Conflict("database_in_use", detail) from None


def _copy(source: Database, target: Database) -> None:
    """At the source's own schema, so that a new Dealer can back up before it upgrades."""
    with source.snapshot() as reading, target.atomic(schema.SCHEMA_LOCK) as writing:
        schema.upgrade(writing, schema.revisions(reading))
        made, found = sa.MetaData(), sa.MetaData()
        made.reflect(writing)
        found.reflect(reading)
        for table in made.sorted_tables:
            if table.name != _VERSION_TABLE and table.name in found.tables:
                _copy_rows(reading, found.tables[table.name], writing, table)
                if not target.is_sqlite:
                    _continue_numbering(writing, table)


def _copy_rows(
    reading: sa.Connection, source: sa.Table, writing: sa.Connection, target: sa.Table
) -> None:
    """Page by page along the primary key, so that a table need not fit in memory."""
    keys = list(source.primary_key)
    at_a_time = _LARGE_ROWS_AT_A_TIME.get(source.name, _ROWS_AT_A_TIME)
    first = page = source.select().order_by(*keys).limit(at_a_time)
    while rows := [row._asdict() for row in reading.execute(page)]:
        writing.execute(target.insert(), rows)
        last = [sa.literal(rows[-1][key.name], key.type) for key in keys]
        page = first.where(sa.tuple_(*keys) > sa.tuple_(*last))


def _continue_numbering(connection: sa.Connection, table: sa.Table) -> None:
    if (column := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))


def _is_dealers(database: Database) -> bool:
    try:
        return bool(schema.stored_revisions(database))
    except (sa.exc.DatabaseError, schema.ForeignDatabase):
        return False


def _file(path: Path) -> Database:
    return Database(sa.URL.create("sqlite", database=str(path)))


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, that leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Not every file system can do more.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
