"""Hosts, token hashes, and who hosts what."""

from collections.abc import Sequence

import sqlalchemy as sa

from application.accounts.callers import Host, SeatHolder
from application.streams.subscriptions import access_topic
from domain.names import fold
from infrastructure.storage.database import Database
from infrastructure.storage.notices import Notices
from infrastructure.storage.tables import creators, hostings, hosts, saved_matches, tokens

_HOSTS = sa.select(hosts.c.id, hosts.c.name).order_by(hosts.c.folded_name)
_HOLDER = (
    sa.select(hosts.c.id, hosts.c.name, tokens.c.scope, tokens.c.seat)
    .select_from(tokens.outerjoin(hosts, hosts.c.id == tokens.c.host_id))
    .where(tokens.c.hash == sa.bindparam("hash"))
)
_HOSTING = sa.select(hostings.c.scope).where(
    hostings.c.host_id == sa.bindparam("host_id"), hostings.c.scope == sa.bindparam("scope")
)


class SqlAccounts:
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database = database
        self._notices = notices
        self._holder = database.compile(_HOLDER)
        self._hosting = database.compile(_HOSTING)

    def add_host(self, host: Host) -> None:
        self._write(hosts.insert().values(id=host.id, name=host.name, folded_name=fold(host.name)))

    def remove_host(self, host: Host) -> None:
        with self._database.atomic() as connection:
            for table in (tokens, hostings, creators, saved_matches):
                connection.execute(table.delete().filter_by(host_id=host.id))
            connection.execute(hosts.delete().filter_by(id=host.id))
            self._notices.give([access_topic(host.id)])

    def hostings(self) -> dict[str, list[Host]]:
        query = _HOSTS.add_columns(hostings.c.scope).where(hostings.c.host_id == hosts.c.id)
        found: dict[str, list[Host]] = {}
        with self._database.connect() as connection:
            for host_id, name, scope in connection.execute(query):
                found.setdefault(scope, []).append(Host(host_id, name))
        return found

    def creator(self, scope: str) -> Host | None:
        created = sa.select(creators.c.host_id).where(creators.c.scope == scope)
        return next(iter(self._hosts(hosts.c.id.in_(created))), None)

    def hosts(self, scope: str | None = None) -> list[Host]:
        if scope is None:
            return self._hosts()
        hosting = sa.select(hostings.c.host_id).where(hostings.c.scope == scope)
        return self._hosts(hosts.c.id.in_(hosting))

    def host_named(self, name: str) -> Host | None:
        return next(iter(self._hosts(hosts.c.folded_name == fold(name))), None)

    def holder(self, token_hash: str) -> Host | SeatHolder | None:
        found = self._database.rows(self._holder, {"hash": token_hash})
        if not found:
            return None
        host_id, name, scope, seat = found[0]
        return Host(host_id, name) if host_id else SeatHolder(scope, seat)

    def add_token(self, token_hash: str, holder: Host | SeatHolder) -> None:
        self._write(tokens.insert(), hash=token_hash, **_columns(holder))

    def drop_tokens(self, holder: Host | SeatHolder) -> None:
        self._write(tokens.delete().filter_by(**_columns(holder)))
        self._notices.give([access_topic(holder.id if isinstance(holder, Host) else holder.scope)])

    def grant(self, scope: str, host: Host, *, as_creator: bool = False) -> None:
        for table in (hostings, creators) if as_creator else (hostings,):
            self._write(self._database.upsert(table), scope=scope, host_id=host.id)

    def withdraw(self, scope: str, host: Host) -> None:
        self._write(hostings.delete().filter_by(scope=scope, host_id=host.id))
        self._notices.give([access_topic(host.id)])

    def hosts_any(self, host: Host, scopes: Sequence[str]) -> bool:
        return any(
            self._database.rows(self._hosting, {"host_id": host.id, "scope": scope})
            for scope in scopes
        )

    def _hosts(self, *conditions: sa.ColumnElement[bool]) -> list[Host]:
        with self._database.connect() as connection:
            return [Host(*row) for row in connection.execute(_HOSTS.where(*conditions))]

    def _write(self, statement: sa.Executable, **values: str) -> None:
        with self._database.atomic() as connection:
            connection.execute(statement, values)


def _columns(holder: Host | SeatHolder) -> dict[str, str]:
    if isinstance(holder, Host):
        return {"host_id": holder.id}
    return {"scope": holder.scope, "seat": holder.seat}
