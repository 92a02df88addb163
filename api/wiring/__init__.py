"""The one place where use cases are joined to their real parts."""

from functools import partial

import structlog

from api.wiring.channels import Channels
from api.wiring.core import Core
from api.wiring.messages import Messages
from api.wiring.pages import Pages
from api.wiring.seasons import Seasons
from api.wiring.sheets import Sheets
from api.wiring.streams import Streams
from application.accounts.administration import Administration
from application.plugins.missing import pause_games_without_rules
from application.ports import Clock, Entropy
from domain.rules.match import Catalogue
from infrastructure.matches import installed_matches
from infrastructure.settings import Settings
from infrastructure.system import SystemClock, SystemEntropy
from infrastructure.ticker import Task
from projections.season import rows as season_rows

_NEWEST_KEY = "announcements"
"""It is in every public view of a game or a season, unless an earlier release stored that."""


class Dealer(Core):
    def __init__(
        self,
        settings: Settings,
        *,
        clock: Clock | None = None,
        entropy: Entropy | None = None,
        rules: Catalogue | None = None,
    ) -> None:
        super().__init__(
            settings,
            clock or SystemClock(),
            entropy or SystemEntropy(),
            rules or installed_matches(settings),
        )
        self.seasons = Seasons(self)
        self.administration = Administration(
            self.database, self.accounts, self.access, self.index, self.seasons.access
        )
        self.sheets = Sheets(self)
        self.messages = Messages(self, self.seasons)
        self.channels = Channels(self, self.seasons, self.messages)
        self.pages = Pages(self)
        self.streams = Streams(self, self.seasons)
        pause = partial(pause_games_without_rules, self.games, self.index, self.rules, self.stamp)
        self.tasks.insert(0, Task("missing-rules", pause, every_seconds=60))

    def rebuild_old_views(self) -> None:
        """Left as they are, they would lack new choices, and change on someone's private word."""
        for log_id, part in self.views.public_views_without(_NEWEST_KEY):
            try:
                (self.seasons.store if part == season_rows.NOW else self.games).rebuild(log_id)
            except Exception:  # One damaged log must not keep the server from starting.
                structlog.get_logger().exception("rebuild_failed", game=log_id)
