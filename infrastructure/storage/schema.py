"""Brings a database up to this version's schema, and refuses one that is not its to change."""

import functools
from collections.abc import Collection
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from domain.errors import Conflict
from domain.prose import listing
from infrastructure.storage.database import Database
from infrastructure.storage.tables import metadata

SCHEMA_LOCK = "schema"
_VERSIONS = "alembic_version"
_IN_EVERY_VERSION = {_VERSIONS, "events", "views", "hostings"}


class ForeignDatabase(Conflict):
    def __init__(self, tables: Collection[str]) -> None:
        detail = (
            f"This database is another program's, which has its own {listing(sorted(tables))}. "
            "Nothing was changed. Give Dealer a new file or an empty database."
        )
        super().__init__("foreign_database", detail)


def migrate(database: Database) -> None:
    """In one transaction and under a lock, so that servers may start together."""
    if stored_revisions(database) != set(_scripts().get_heads()):
        with database.atomic(SCHEMA_LOCK) as connection:
            upgrade(connection)


def is_outdated(database: Database) -> bool:
    """Whether an earlier version has used it, so that migrating would change what is there."""
    return stored_revisions(database) not in (set(), set(_scripts().get_heads()))


def stored_revisions(database: Database) -> set[str]:
    """Empty if Dealer has never used the database. Looking changes nothing, and creates nothing."""
    if database.file and not database.file.exists():
        return set()
    with database.snapshot() as connection:
        return revisions(connection)


def revisions(connection: sa.Connection) -> set[str]:
    inspector = sa.inspect(connection)
    tables = {*inspector.get_table_names(), *inspector.get_view_names()}
    if connection.dialect.name == "sqlite":
        tables = set(map(str.lower, tables))
    if (taken := tables & {_VERSIONS, *metadata.tables}) and not tables >= _IN_EVERY_VERSION:
        raise ForeignDatabase(taken)
    found = set(MigrationContext.configure(connection).get_current_heads())
    if found - {script.revision for script in _scripts().walk_revisions()}:
        detail = "This database was written by a newer Dealer. Upgrade Dealer to open it."
        raise Conflict("newer_database", detail)
    return found


def upgrade(connection: sa.Connection, to: Collection[str] = ("heads",)) -> None:
    # Reading first also shows Alembic a transaction under way, which it then leaves to us.
    revisions(connection)
    config = _config()
    config.attributes["connection"] = connection
    for revision in to:
        command.upgrade(config, revision)


def _config() -> Config:
    config = Config()
    folder = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@functools.cache
def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config())
