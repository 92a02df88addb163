"""Wires sheets."""

from api.wiring.core import Core


class Sheets:
    def __init__(self, core: Core) -> None:
        self._core = core
