"""Brings a database up to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from domain.errors import Conflict
from infrastructure.storage.database import Database


def migrate(database: Database) -> None:
    """In one transaction and under a lock, so that servers may start together."""
    config = Config()
    folder = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with database.atomic("schema") as connection:
        if set(MigrationContext.configure(connection).get_current_heads()) - known:
            detail = "This database was written by a newer Dealer. Upgrade Dealer to open it."
            raise Conflict("newer_database", detail)
        config.attributes["connection"] = connection
        command.upgrade(config, "heads")
