"""Which stored view a stream follows, and what gives it the right to."""

import hashlib
from collections.abc import Collection, Iterator
from typing import NamedTuple, Protocol

from application.accounts.access import Access, token_hash
from application.accounts.callers import Caller, Host, SeatHolder, Visitor
from application.season.access import SeasonAccess
from domain.rules.audience import Viewer
from projections.game.rows import joined, reader_of
from projections.season.rows import NOW


def view_topic(owner: str, reader: str) -> str:
    """A topic names something that a commit may have changed."""
    return f"{owner}/{reader}"


def access_topic(whose: str) -> str:
    """For the permits of a host, or of the seats in a game or a season, by id."""
    return f"access/{whose}"


class View(NamedTuple):
    owner: str
    reader: str


class Permit(NamedTuple):
    """It holds while the token does and, for a host, while they host one of the scopes."""

    token_hash: str
    holder: Host | SeatHolder
    scopes: tuple[str, ...]


class Subscription(NamedTuple):
    view: View
    permit: Permit | None

    @property
    def topics(self) -> list[str]:
        if self.permit is None:
            return [view_topic(*self.view)]
        holder = self.permit.holder
        whose = holder.id if isinstance(holder, Host) else holder.scope
        return [view_topic(*self.view), access_topic(whose)]


class StreamTables(Protocol):
    """Each asks about many at once."""

    def parts(self, wanted: Collection[View]) -> Iterator[tuple[View, dict[str, str]]]: ...

    def still_held(self, permits: Collection[Permit]) -> set[Permit]: ...


class Subscriptions:
    def __init__(self, access: Access, seasons: SeasonAccess, tables: StreamTables) -> None:
        self._access = access
        self._seasons = seasons
        self._tables = tables

    def to_game(self, visitor: Visitor, token: str | None) -> Subscription:
        season = self._access.game(visitor.game_id).season
        scopes = (visitor.game_id, season) if season else (visitor.game_id,)
        return _subscription(visitor.caller, token, visitor.viewer, scopes)

    def to_season(self, caller: Caller, season_id: str, token: str | None) -> Subscription:
        return _subscription(caller, token, self._seasons.viewer(caller, season_id), (season_id,))

    def digests(self, subscriptions: Collection[Subscription]) -> dict[Subscription, str]:
        """Each view's digest, which is its ETag. Those that have ended are left out.

        Permits are read last, so that no change made after a token's end is told to its holder.
        """
        found = {
            view: hashlib.sha256((parts.get(NOW) or joined(parts)).encode()).hexdigest()
            for view, parts in self._tables.parts({each.view for each in subscriptions})
        }
        held = self._tables.still_held({each.permit for each in subscriptions if each.permit})
        return {
            each: found[each.view]
            for each in subscriptions
            if each.view in found and (each.permit is None or each.permit in held)
        }


def _subscription(
    caller: Caller, token: str | None, viewer: Viewer, scopes: tuple[str, ...]
) -> Subscription:
    permit = Permit(token_hash(token or ""), caller, scopes) if caller else None
    return Subscription(View(scopes[0], reader_of(viewer)), permit)
