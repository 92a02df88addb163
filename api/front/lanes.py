"""Threads that run Flask. Each kind of request has its own, so that none waits for another kind."""

import asyncio
import contextvars
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

BATCH_SECONDS = 0.01
"""For this long, finished jobs may wait for those in line, to be handed back together."""
PATIENCE_SECONDS = 0.02
"""After this, a job is passed by those behind it."""


@dataclass
class _Job:
    work: Callable[[], bytes]
    settle: Callable[[], None]
    done: asyncio.Future[bytes]
    result: bytes = b""
    error: BaseException | None = None


class Lane:
    """With `in_turn`, one thread works through the line, and another starts only if it is held up.

    That is for SQLite, whose driver lets go of the interpreter's lock at every step: threads that
    run together, the event loop's among them, spend longer passing that lock than working.
    """

    def __init__(self, name: str, threads: int, *, in_turn: bool) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._in_turn = in_turn
        self._lock = threading.Lock()
        self._line = OrderedDict[str | None, deque[_Job]]()
        """By sender. They take turns, so that one who sends a flood waits for it alone."""
        self._finished: list[_Job] = []
        self._free = threads
        self._turn: object | None = None
        """Marks the thread that takes the next job."""
        self._moved_at = self._batch_began = 0.0
        self._is_watched = False

    def run(
        self, work: Callable[[], bytes], settle: Callable[[], None], sender: str | None
    ) -> asyncio.Future[bytes]:
        """`settle` runs in a thread too, last thing before the result is handed back."""
        loop = asyncio.get_running_loop()
        job = _Job(work, settle, loop.create_future())
        with self._lock:
            self._line.setdefault(sender, deque()).append(job)
            if self._turn is None or not self._in_turn:
                self._call_thread()
        if self._in_turn and not self._is_watched:
            self._is_watched = True
            loop.call_later(PATIENCE_SECONDS, self._watch)
        return job.done

    def close(self) -> None:
        self._threads.shutdown()

    def _watch(self) -> None:
        with self._lock:
            if (self._line or self._finished) and _since(self._moved_at) >= PATIENCE_SECONDS:
                self._call_thread()
            self._is_watched = bool(self._line or self._finished)
        if self._is_watched:
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS / 2, self._watch)

    def _call_thread(self) -> None:
        if self._free:
            self._free -= 1
            self._turn, self._moved_at = object(), time.monotonic()
            self._threads.submit(self._work, self._turn)

    def _work(self, mark: object) -> None:
        while step := self._next_step(mark):
            if isinstance(step, list):
                _hand_back(step)
                continue
            if not step.done.cancelled():
                try:
                    step.result = contextvars.Context().run(step.work)
                except BaseException as error:
                    step.error = error
            with self._lock:
                if not self._finished:
                    self._batch_began = time.monotonic()
                self._finished.append(step)

    def _next_step(self, mark: object) -> _Job | list[_Job] | None:
        """A job to do, jobs to hand back, or nothing more for this thread."""
        with self._lock:
            goes_on = self._line and (self._turn in (mark, None) or not self._in_turn)
            # With no thread free, nobody could hand them back if the next job were slow.
            may_keep = goes_on and self._in_turn and self._free
            if self._finished and not (may_keep and _since(self._batch_began) < BATCH_SECONDS):
                batch, self._finished = self._finished, []
                return batch
            if goes_on:
                self._turn, self._moved_at = mark, time.monotonic()
                sender, jobs = self._line.popitem(last=False)
                if len(jobs) > 1:
                    self._line[sender] = jobs
                return jobs.popleft()
            if self._turn is mark:
                self._turn = None
            self._free += 1
            return None


def _since(moment: float) -> float:
    return time.monotonic() - moment


def _hand_back(jobs: list[_Job]) -> None:
    for job in jobs:
        try:
            job.settle()
        except BaseException as error:
            job.error = error
    jobs[0].done.get_loop().call_soon_threadsafe(_resolve, jobs)


def _resolve(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.done.cancelled():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(job.result)
