"""Wires messages."""

from api.wiring.core import Core
from api.wiring.seasons import Seasons


class Messages:
    def __init__(self, core: Core, seasons: Seasons) -> None:
        self._core = core
