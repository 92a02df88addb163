"""Wires seasons."""

from api.wiring.core import Core


class Seasons:
    def __init__(self, core: Core) -> None:
        self._core = core
