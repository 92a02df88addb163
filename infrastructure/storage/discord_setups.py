"""Each game's or season's set-up in Discord, and the accounts that may read its channels."""

from datetime import datetime

import sqlalchemy as sa

from application.channels.ports import HostLink, Setup
from infrastructure.storage.database import Database
from infrastructure.storage.message_tables import discord_hosts as hosts
from infrastructure.storage.message_tables import discord_links as links
from infrastructure.storage.message_tables import discord_setups as setups
from infrastructure.storage.tables import hostings, tokens

_PLAYERS = (
    sa.select(links.c.seat, links.c.user_id, links.c.token_hash)
    .join(tokens, tokens.c.hash == links.c.token_hash)
    .where(links.c.scope == sa.bindparam("scope"), links.c.user_id.is_not(None))
)
_HOSTS = (
    sa.select(hosts)
    .join(tokens, tokens.c.hash == hosts.c.token_hash)
    .join(hostings, (hostings.c.scope == hosts.c.scope) & (hostings.c.host_id == hosts.c.host_id))
    .where(hosts.c.scope == sa.bindparam("scope"))
)


class SqlSetups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scope: str) -> Setup | None:
        return next(iter(self._setups(scope=scope)), None)

    def all(self) -> list[Setup]:
        return self._setups()

    def put(self, setup: Setup) -> None:
        due_at = setup.due_at and max(setup.due_at, setup.leased_until or setup.due_at)
        row = {"scope": setup.scope, "due_at": due_at, "state": setup.model_dump_json()}
        with self._database.atomic() as connection:
            connection.execute(self._database.upsert(setups), row)

    def due(self, now: datetime) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(sa.select(setups.c.scope).where(setups.c.due_at <= now)))

    def players(self, scope: str) -> dict[str, tuple[str, str]]:
        with self._database.connect() as connection:
            rows = connection.execute(_PLAYERS, {"scope": scope})
            return {seat: (user, token) for seat, user, token in rows}

    def hosts(self, scope: str) -> list[HostLink]:
        with self._database.connect() as connection:
            return [HostLink(*row) for row in connection.execute(_HOSTS, {"scope": scope})]

    def host_with_code(self, code_hash: str) -> HostLink | None:
        with self._database.connect() as connection:
            row = connection.execute(sa.select(hosts).filter_by(code_hash=code_hash)).first()
        return None if row is None else HostLink(*row)

    def put_host(self, link: HostLink) -> None:
        with self._database.atomic() as connection:
            connection.execute(self._database.upsert(hosts), vars(link))

    def forget_hosts(self, scope: str) -> None:
        with self._database.atomic() as connection:
            connection.execute(hosts.delete().filter_by(scope=scope))

    def _setups(self, **columns: str) -> list[Setup]:
        with self._database.connect() as connection:
            states = connection.scalars(sa.select(setups.c.state).filter_by(**columns))
            return [Setup.model_validate_json(each) for each in states]
