"""The queue of a process's threads for SQLite's one writer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from infrastructure.storage.engines import LOCK_TIMEOUT_SECONDS

ASIDE_SECONDS = 0.005


class WriteLock:
    """Queueing here is fairer and quicker than SQLite's own busy wait."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue: list[None] = []
        self._writer_is_idle = threading.Event()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._queue.append(None)
        acquired = self._lock.acquire(timeout=LOCK_TIMEOUT_SECONDS)
        self._queue.pop()
        if not acquired:
            raise sa.exc.TimeoutError("The database has been busy for too long")
        try:
            yield
        finally:
            self._writer_is_idle.set()
            if self._queue:
                self._writer_is_idle.clear()
            self._lock.release()

    def waiting_for_disk(self) -> None:
        self._writer_is_idle.set()

    def stand_aside(self) -> None:
        """After a write, leaves the interpreter to the next writer until that one commits.

        This thread's answer is then made during that wait for the disk, and delays nobody.
        """
        self._writer_is_idle.wait(ASIDE_SECONDS)
