"""When the tokens of sign-in links and browser sessions run out."""

from datetime import datetime

import sqlalchemy as sa

from application.streams.subscriptions import access_topic
from infrastructure.storage.database import Database
from infrastructure.storage.notices import Notices
from infrastructure.storage.tables import Instant, metadata, tokens

lifetimes = sa.Table(
    "token_lifetimes",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("expires_at", Instant, nullable=False, index=True),
)
_RUN_OUT = sa.select(lifetimes.c.hash).where(
    lifetimes.c.hash == sa.bindparam("hash"), lifetimes.c.expires_at <= sa.bindparam("now")
)


class SqlLifetimes:
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database = database
        self._notices = notices

    def limit(self, token_hash: str, until: datetime) -> None:
        with self._database.atomic() as connection:
            connection.execute(lifetimes.insert().values(hash=token_hash, expires_at=until))

    def has_run_out(self, token_hash: str, now: datetime) -> bool:
        with self._database.connect() as connection:
            return (
                connection.execute(_RUN_OUT, {"hash": token_hash, "now": now}).first() is not None
            )

    def end(self, token_hash: str) -> None:
        self._end(lifetimes.c.hash == token_hash)

    def end_those_run_out(self, now: datetime) -> None:
        self._end(lifetimes.c.expires_at <= now)

    def _end(self, which: sa.ColumnElement[bool]) -> None:
        ending = tokens.c.hash.in_(sa.select(lifetimes.c.hash).where(which))
        whose = sa.select(sa.func.coalesce(tokens.c.host_id, tokens.c.scope)).where(ending)
        with self._database.atomic() as connection:
            self._notices.give({access_topic(each) for each in connection.scalars(whose)})
            connection.execute(tokens.delete().where(ending))
            connection.execute(lifetimes.delete().where(which))
