"""Wires pages."""

from api.wiring.core import Core


class Pages:
    def __init__(self, core: Core) -> None:
        self._core = core
