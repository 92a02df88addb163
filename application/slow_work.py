"""Keeps slow work out of the lock, so that one game's workbook delays no other game.

A command that meets such work while it holds the lock waits a moment for it. If that is not enough,
the command is rolled back, the work goes on in a thread, and the command is given again, with the
result at hand. What a request brings, such as a file, is not waited for at all.
"""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import Any, TypeVar

from application.ports import Transactions

T = TypeVar("T")

SECONDS_IN_LOCK = 0.1
"""For all of one try's slow work."""


class NotReady(BaseException):
    """No `Exception`, so that nothing on the way out takes it for a failure of the rules."""


class Tries:
    """At one command, with the slow work that they have begun."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._work: dict[Hashable, Future[Any]] = {}
        self._spare = 0.0

    def once(self, command: Callable[[], T]) -> T:
        """Raises `NotReady`."""
        if not all(each.done() for each in self._work.values()):
            raise NotReady
        self._spare, token = SECONDS_IN_LOCK, _tries.set(self)
        try:
            return command()
        finally:
            _tries.reset(token)

    def until_done(self, command: Callable[[], T]) -> T:
        while True:
            try:
                return self.once(command)
            except NotReady:
                wait(self._work.values())

    def result(self, key: Hashable, work: Callable[[], T], *, patient: bool) -> T:
        if key not in self._work:
            self._work[key] = _begun(work)
        future: Future[T] = self._work[key]
        if self._transactions.is_open and not future.done():
            began = time.monotonic()
            if not (patient and wait([future], self._spare).done):
                raise NotReady
            self._spare -= time.monotonic() - began
        return future.result()


_tries: ContextVar[Tries | None] = ContextVar("tries", default=None)


def slowly(key: Hashable, work: Callable[[], T]) -> T:
    """`work` must not use the database. Outside `Tries`, it is simply done."""
    tries = _tries.get()
    return tries.result(key, work, patient=True) if tries else work()


def unlocked(key: Hashable, work: Callable[[], T]) -> T:
    """As `slowly`, but a lock is given up at once: for reading what a request brings."""
    tries = _tries.get()
    return tries.result(key, work, patient=False) if tries else work()


def _begun(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="slow-work", daemon=True).start()
    return future
