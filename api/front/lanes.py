"""Threads that run Flask. Each kind of request has its own, so that none waits for another kind."""

import asyncio
import contextvars
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from infrastructure.storage.writer import call_next_writer

PATIENCE_SECONDS = 0.02

_Job = tuple[Callable[[], bytes], asyncio.Future[bytes]]


class Lane:
    """With `in_turn`, one thread works through the line, and another starts only if it is held up.

    That is for SQLite, whose driver lets go of the interpreter's lock at every step: threads that
    run together spend longer passing that lock than working.
    """

    def __init__(self, name: str, threads: int, *, in_turn: bool) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._in_turn = in_turn
        self._lock = threading.Lock()
        self._line: deque[_Job] = deque()
        self._free = threads
        self._turn: object | None = None
        """Marks the thread that takes the next job."""
        self._moved_at = 0.0
        self._is_watched = False
        self._context = contextvars.Context()
        self._context.run(call_next_writer.set, self._call_thread)

    def run(self, work: Callable[[], bytes]) -> asyncio.Future[bytes]:
        done: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        with self._lock:
            self._line.append((work, done))
            must_wait = self._in_turn and self._turn is not None
        if must_wait or not self._call_thread():
            self._watch()
        return done

    def close(self) -> None:
        self._threads.shutdown()

    def _watch(self) -> None:
        if not self._is_watched:
            self._is_watched = True
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS / 2, self._look)

    def _look(self) -> None:
        self._is_watched = False
        if time.monotonic() - self._moved_at >= PATIENCE_SECONDS:
            self._call_thread()
        if self._line:
            self._watch()

    def _call_thread(self) -> bool:
        """Gives the turn to another thread, if there is one and a job for it."""
        with self._lock:
            if not (self._line and self._free):
                return False
            self._free -= 1
            self._turn = mark = object()
            job, self._moved_at = self._line.popleft(), time.monotonic()
        self._threads.submit(self._work, mark, job)
        return True

    def _work(self, mark: object, job: _Job | None) -> None:
        while job:
            work, done = job
            if not done.cancelled():
                try:
                    outcome: bytes | BaseException = self._context.copy().run(work)
                except BaseException as error:
                    outcome = error
                done.get_loop().call_soon_threadsafe(_finish, done, outcome)
            job = self._next_job(mark)

    def _next_job(self, mark: object) -> _Job | None:
        with self._lock:
            if self._line and (self._turn in (mark, None) or not self._in_turn):
                self._turn, self._moved_at = mark, time.monotonic()
                return self._line.popleft()
            if self._turn is mark:
                self._turn = None
            self._free += 1
            return None


def _finish(done: asyncio.Future[bytes], outcome: bytes | BaseException) -> None:
    if done.cancelled():
        return
    if isinstance(outcome, BaseException):
        done.set_exception(outcome)
    else:
        done.set_result(outcome)
