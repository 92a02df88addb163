"""Notices that no server was running, so that the time comes out of nobody's reserve."""

from datetime import datetime, timedelta

import structlog

from application.game.store import GameStore
from application.ports import GameIndex, Stamper, ViewTables
from domain.game import timing
from domain.log.event import DEALER
from projections.game.rows import Row

log = structlog.get_logger()

EVERY = timedelta(seconds=1)
LONGEST_GAP = timedelta(seconds=5)
"""A timer that is only busy is never as late as this."""
_READER, _PART = "timer", "seen_at"


class Downtime:
    """While a game's reserves are at stake, the timer notes the time beside that game's views."""

    def __init__(
        self, games: GameStore, index: GameIndex, views: ViewTables, stamp: Stamper
    ) -> None:
        self._games = games
        self._index = index
        self._views = views
        self._stamp = stamp
        self._is_watching = False
        self._looked_at: datetime | None = None

    def start_watching(self) -> None:
        """For a server, before it takes its first request."""
        self._is_watching = True
        try:
            self.look()
        except Exception:
            log.exception("downtime_unchecked")  # The timer looks again before it closes anything.

    def look(self) -> None:
        now = self._stamp.clock.now()
        if not self._is_watching or (self._looked_at and abs(now - self._looked_at) < EVERY):
            return
        for game_id in self._index.with_reserves_running():
            noted = self._views.read(game_id, _READER, _PART).get(_PART)
            seen_at = datetime.fromisoformat(noted) if noted else None
            if seen_at is None or now - seen_at > LONGEST_GAP:
                self._allow(game_id, seen_at)
            self._views.write(game_id, [Row(_READER, _PART, now.isoformat())])
        self._looked_at = now

    def _allow(self, game_id: str, seen_at: datetime | None) -> None:
        """An event shows as well that a server ran, so only one of several makes the allowance."""
        try:
            with self._games.editing(game_id) as game:
                stamp, since = (
                    self._stamp(DEALER),
                    max(seen_at or game.modified_on, game.modified_on),
                )
                if stamp.at - since > LONGEST_GAP:
                    timing.allow_for_downtime(game, since, stamp)
        except Exception:
            log.exception("downtime_failed", game=game_id)  # It must not hold up other games.
