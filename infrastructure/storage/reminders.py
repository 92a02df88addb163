"""Each game's next reminder, indexed by its time."""

from datetime import datetime

import sqlalchemy as sa

from infrastructure.storage.database import Database
from infrastructure.storage.message_tables import reminders

_DUE = sa.select(reminders.c.game_id).where(reminders.c.due_at <= sa.bindparam("now"))


class SqlReminderTimes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, game_id: str) -> datetime | None:
        with self._database.connect() as connection:
            at: datetime | None = connection.scalar(
                sa.select(reminders.c.due_at).filter_by(game_id=game_id)
            )
        return at

    def set(self, game_id: str, at: datetime | None) -> None:
        with self._database.atomic() as connection:
            if at is None:
                connection.execute(reminders.delete().filter_by(game_id=game_id))
            else:
                row = {"game_id": game_id, "due_at": at}
                connection.execute(self._database.upsert(reminders), row)

    def due(self, now: datetime) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(_DUE, {"now": now}))
