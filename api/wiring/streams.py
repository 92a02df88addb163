"""Wires streams, and joins them to the notices that commits give."""

from api.wiring.core import Core
from api.wiring.seasons import Seasons
from application.streams.subscribers import Subscribers
from application.streams.subscriptions import Subscriptions
from infrastructure.storage.stream_tables import SqlStreamTables


class Streams:
    def __init__(self, core: Core, seasons: Seasons) -> None:
        tables = SqlStreamTables(core.database, core.clock)
        self.subscriptions = Subscriptions(core.access, seasons.access, tables)
        self.subscribers = core.notices.subscribers = Subscribers(self.subscriptions)
        core.tasks.extend(core.notices.tasks)
