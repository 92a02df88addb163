"""What streams read: many views, tokens and hostings to a statement."""

import functools
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, TypeAlias

import sqlalchemy as sa

from application.accounts.callers import Host
from application.ports import Clock
from application.streams.subscriptions import Permit, View
from infrastructure.storage.database import Database
from infrastructure.storage.lifetimes import lifetimes
from infrastructure.storage.tables import hostings, tokens, views

_Query: TypeAlias = "sa.Select[*tuple[Any, ...]]"

_KEYS_AT_A_TIME = 64

_PARTS = sa.select(views.c.owner, views.c.reader, views.c.part, views.c.body)
_HOSTINGS = sa.select(hostings.c.scope, hostings.c.host_id)
_TOKENS = sa.select(tokens.c.hash, sa.cast(lifetimes.c.expires_at, sa.Text)).select_from(
    tokens.outerjoin(lifetimes, lifetimes.c.hash == tokens.c.hash)
)


class SqlStreamTables:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def parts(self, wanted: Collection[View]) -> Iterator[tuple[View, dict[str, str]]]:
        for rows in self._batches(_PARTS, wanted):
            found: dict[View, dict[str, str]] = {}
            for owner, reader, part, body in rows:
                found.setdefault(View(owner, reader), {})[part] = body
            yield from found.items()

    def still_held(self, permits: Collection[Permit]) -> set[Permit]:
        now = self._clock.now()
        valid = {
            token_hash
            for rows in self._batches(_TOKENS, {(each.token_hash,) for each in permits})
            for token_hash, until in rows
            if until is None or datetime.fromisoformat(until).replace(tzinfo=UTC) > now
        }
        needed = {
            each: [(scope, each.holder.id) for scope in each.scopes]
            for each in permits
            if isinstance(each.holder, Host)
        }
        asked = {hosting for either in needed.values() for hosting in either}
        hosted = {tuple(row) for rows in self._batches(_HOSTINGS, asked) for row in rows}
        return {
            each
            for each in permits
            if each.token_hash in valid
            and (each not in needed or hosted.intersection(needed[each]))
        }

    def _batches(self, query: _Query, keys: Iterable[Sequence[str]]) -> Iterator[list[Any]]:
        """The rows whose first columns are one of the keys."""
        listed = list(keys)
        for start in range(0, len(listed), _KEYS_AT_A_TIME):
            some = listed[start : start + _KEYS_AT_A_TIME]
            # Filled up to a power of two, so that there are few statements to prepare.
            count = 1 << (len(some) - 1).bit_length()
            some += some[: count - len(some)]
            given = {f"k{n}_{i}": text for n, key in enumerate(some) for i, text in enumerate(key)}
            statement = _with_any_key(query, count, len(some[0]))
            yield self._database.rows(self._database.compile(statement), given)


@functools.cache
def _with_any_key(query: _Query, count: int, width: int) -> _Query:
    columns = list(enumerate(query.selected_columns))[:width]
    keys = (sa.and_(*(c == sa.bindparam(f"k{n}_{i}") for i, c in columns)) for n in range(count))
    return query.where(sa.or_(*keys))
