"""The view tables, and the index of games."""

import functools
from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from application.streams.subscriptions import view_topic
from domain.rules.audience import SPECTATOR
from infrastructure.storage.database import Database
from infrastructure.storage.notices import Notices
from infrastructure.storage.tables import games, hostings, views
from projections.game.rows import GameSummary, Row, is_viewer, reader_of

_ROWS_AT_A_TIME = 16

_PARTS = sa.select(views.c.part, views.c.body).where(
    views.c.owner == sa.bindparam("owner"), views.c.reader == sa.bindparam("reader")
)
_PART = _PARTS.where(views.c.part == sa.bindparam("part"))
_SUMMARY = sa.select(games.c.summary).where(games.c.id == sa.bindparam("id"))
_DUE = sa.select(games.c.id).where(games.c.due_at <= sa.bindparam("now")).order_by(games.c.due_at)


class SqlViewTables:
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database = database
        self._notices = notices
        self._upsert = database.upsert(views)
        self._parts = database.compile(_PARTS)
        self._part = database.compile(_PART)

    def write(self, owner: str, rows: Iterable[Row]) -> None:
        """Many rows to a statement, since each statement is a round trip with the game locked."""
        latest = list({(row.reader, row.part): row for row in rows}.values())
        with self._database.atomic():
            for start in range(0, len(latest), _ROWS_AT_A_TIME):
                some, given = latest[start : start + _ROWS_AT_A_TIME], {"whose": owner}
                for number, row in enumerate(some):
                    given |= {f"{name}_{number}": text for name, text in row._asdict().items()}
                upsert = self._database.compile(_of_many_rows(self._upsert, len(some)))
                self._database.rows(upsert, given)
            self._notices.give(view_topic(owner, r.reader) for r in latest if is_viewer(r.reader))

    def read(self, owner: str, reader: str, part: str | None = None) -> dict[str, str]:
        whose = {"owner": owner, "reader": reader}
        if part is None:
            return dict(self._database.rows(self._parts, whose))
        return dict(self._database.rows(self._part, whose | {"part": part}))

    def clear(self, owner: str) -> None:
        with self._database.atomic() as connection:
            connection.execute(views.delete().where(views.c.owner == owner))

    def public_views_without(self, key: str) -> list[tuple[str, str]]:
        """Each one's owner and part. No text can pass for the key, as its quotes are escaped."""
        query = sa.select(views.c.owner, views.c.part).where(
            views.c.reader == reader_of(SPECTATOR), ~views.c.body.contains(f'"{key}":')
        )
        with self._database.connect() as connection:
            return [(owner, part) for owner, part in connection.execute(query)]


@functools.cache
def _of_many_rows(upsert: sa.Insert, count: int) -> sa.Insert:
    rows = [
        {name: sa.bindparam(f"{name}_{number}", type_=sa.Text) for name in Row._fields}
        | {"owner": sa.bindparam("whose", type_=sa.Text)}
        for number in range(count)
    ]
    return upsert.values(rows)


class SqlGameIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._upsert = database.upsert(games)
        self._summary = database.compile(_SUMMARY)

    def put(self, summary: GameSummary) -> None:
        row = summary.model_dump(include={"id", "season", "created_at", "due_at", "archived"})
        with self._database.atomic() as connection:
            connection.execute(self._upsert, row | {"summary": summary.model_dump_json()})

    def get(self, game_id: str) -> GameSummary | None:
        found = self._database.rows(self._summary, {"id": game_id})
        return GameSummary.model_validate_json(found[0][0]) if found else None

    def due(self, now: datetime) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(_DUE, {"now": now}))

    def with_reserves_running(self) -> list[str]:
        running = games.c.due_at.is_not(None) & games.c.summary.contains('"has_reserves":true')
        with self._database.connect() as connection:
            return list(connection.scalars(sa.select(games.c.id).where(running)))

    def count(self) -> int:
        with self._database.connect() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(games)) or 0

    def hosted_by(
        self, host_id: str, *, offset: int, limit: int, archived: bool = False
    ) -> list[GameSummary]:
        scopes = sa.select(hostings.c.scope).where(hostings.c.host_id == host_id)
        query = (
            sa.select(games.c.summary)
            .where(games.c.id.in_(scopes) | games.c.season.in_(scopes))
            .where(games.c.archived.is_not(None) if archived else games.c.archived.is_(None))
            .order_by(games.c.created_at.desc(), games.c.id)
            .offset(offset)
            .limit(limit)
        )
        with self._database.connect() as connection:
            return [GameSummary.model_validate_json(each) for each in connection.scalars(query)]
