"""The view tables, and the index of games."""

from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from infrastructure.storage.database import Database
from infrastructure.storage.tables import games, hostings, views
from projections.rows import GameSummary, Row

_PARTS = sa.select(views.c.part, views.c.body).where(
    views.c.owner == sa.bindparam("owner"), views.c.reader == sa.bindparam("reader")
)
_SUMMARY = sa.select(games.c.summary).where(games.c.id == sa.bindparam("id"))
_DUE = sa.select(games.c.id).where(games.c.due_at <= sa.bindparam("now")).order_by(games.c.due_at)


class SqlViewTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._upsert = database.upsert(views)

    def write(self, owner: str, rows: Iterable[Row]) -> None:
        with self._database.atomic() as connection:
            connection.execute(self._upsert, [{"owner": owner, **row._asdict()} for row in rows])

    def read(self, owner: str, reader: str, part: str | None = None) -> dict[str, str]:
        query = _PARTS if part is None else _PARTS.where(views.c.part == part)
        with self._database.connect() as connection:
            found = connection.execute(query, {"owner": owner, "reader": reader})
            return {row[0]: row[1] for row in found}

    def clear(self, owner: str) -> None:
        with self._database.atomic() as connection:
            connection.execute(views.delete().where(views.c.owner == owner))


class SqlGameIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._upsert = database.upsert(games)

    def put(self, summary: GameSummary) -> None:
        row = summary.model_dump(include={"id", "season", "created_at", "due_at"})
        with self._database.atomic() as connection:
            connection.execute(self._upsert, row | {"summary": summary.model_dump_json()})

    def get(self, game_id: str) -> GameSummary | None:
        with self._database.connect() as connection:
            stored = connection.scalar(_SUMMARY, {"id": game_id})
        return None if stored is None else GameSummary.model_validate_json(stored)

    def due(self, now: datetime) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(_DUE, {"now": now}))

    def hosted_by(self, host_id: str, *, offset: int, limit: int) -> list[GameSummary]:
        scopes = sa.select(hostings.c.scope).where(hostings.c.host_id == host_id)
        query = (
            sa.select(games.c.summary)
            .where(games.c.id.in_(scopes) | games.c.season.in_(scopes))
            .order_by(games.c.created_at.desc(), games.c.id)
            .offset(offset)
            .limit(limit)
        )
        with self._database.connect() as connection:
            return [GameSummary.model_validate_json(each) for each in connection.scalars(query)]
