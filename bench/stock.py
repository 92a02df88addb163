"""Fills a database with copies of one stored game, far faster than they could be played."""

from contextlib import closing

import sqlalchemy as sa

from infrastructure.storage.database import Database
from infrastructure.storage.tables import events, games, hostings, tokens, views

_GAME_COLUMNS = (events.c.log_id, views.c.owner, games.c.id, hostings.c.scope, tokens.c.scope)


def stock(url: str, game_id: str, total: int) -> None:
    """Each copy has its own log, views, deadline and tokens. Its hashes would not verify."""
    with closing(Database(url)) as database:
        with database.atomic() as connection:
            stored = connection.scalar(sa.select(sa.func.count()).select_from(games)) or 0
            # Scattered as real ids are, so that the indexes grow as they would.
            names = [
                {"name": f"{n * 0x9E3779B97F4A7C15 % 2**64:016x}"} for n in range(stored, total)
            ]
            for column in _GAME_COLUMNS:
                connection.execute(_copying(column, game_id), names)
        with database.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _copying(game_column: sa.ColumnClause[str], game_id: str) -> sa.Insert:
    table, name = game_column.table, sa.bindparam("name", type_=sa.Text)
    assert isinstance(table, sa.Table)
    changed = {game_column.name: name, "hash": name + tokens.c.hash}
    kept = [column for column in table.columns if column is not events.c.id]
    copies = sa.select(*(changed.get(column.name, column) for column in kept))
    return table.insert().from_select(kept, copies.where(game_column == game_id))
