"""One request's call of Flask."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import structlog

from api.front.handover import OWED
from api.front.refusals import TurnedAway, busy
from infrastructure.storage.database import UNAVAILABLE
from infrastructure.storage.writer import Owed

SECONDS_IN_LINE = 10
PIECE_BYTES = 1024 * 1024
WAITED = "dealer.waited"
"""In a request's environment: its seconds in line."""


@dataclass
class Answer:
    """Made in one visit to a thread, unless it is long. The adapter's own caller would go to the
    event loop and back for the head and for each piece, and wait there for a slow client."""

    application: WSGIApplication
    environ: WSGIEnvironment
    asked_at: float = field(default_factory=time.monotonic)
    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    has_more: bool = False
    _owed: Owed = field(default_factory=list)
    _body: Iterable[bytes] = ()
    _pieces: Iterator[bytes] = field(init=False)

    def begin(self) -> bytes:
        self.environ[WAITED] = waited = time.monotonic() - self.asked_at
        if waited > SECONDS_IN_LINE:
            raise busy("The request waited too long for its turn.")
        self.environ[OWED] = self._owed
        self._body = self.application(self.environ, self._start)
        self._pieces = iter(self._body)
        return self.more()

    def settle(self) -> None:
        """Commits what the route left uncommitted. If that fails, its answer is not true."""
        try:
            while self._owed:
                self._owed.pop(0)()
        except UNAVAILABLE as error:
            structlog.get_logger().error("request_failed", exc_info=error)
            detail = "The database is unavailable. Try again."
            raise TurnedAway(503, "storage_unavailable", detail) from None

    def more(self) -> bytes:
        taken, size, self.has_more = [], 0, False
        try:
            for piece in self._pieces:
                taken.append(piece)
                if (size := size + len(piece)) >= PIECE_BYTES:
                    self.has_more = True
                    break
        finally:
            if not self.has_more:
                self.close()
        return b"".join(taken)

    def close(self) -> None:
        if close := getattr(self._body, "close", None):
            close()

    def _start(self, status: str, headers: list[tuple[str, str]], /, *_: Any) -> Any:
        self.status = int(status[:3])
        self.headers = [(name.encode(), value.encode("latin-1")) for name, value in headers]
