"""Finds out whether a command could be stored now."""

import secrets
from datetime import datetime

import sqlalchemy as sa

from infrastructure.storage.database import Database
from infrastructure.storage.tables import events, replies, views


def try_a_write(database: Database, now: datetime) -> None:
    """Raises as a command would. What it writes is a reply that has already expired."""
    with database.atomic() as connection:
        for table in (events, views):  # On PostgreSQL, one table can be locked by itself.
            connection.execute(table.delete().where(sa.false()))
        row = {"key": "readiness", "expires_at": now, "sealed": secrets.token_bytes(8)}
        connection.execute(database.upsert(replies), row)
