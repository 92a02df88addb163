"""Does each interaction's work in a thread, so that Discord has an answer within its 3 seconds."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import TypeVar

import structlog

log = structlog.get_logger()

T = TypeVar("T")

_MOST_THREADS = 200
"""Work that has been deferred has two."""
_READERS = _WRITERS = 4
"""At the database at once. They are counted apart, so that no read waits for the write lock."""
_EDITABLE_SECONDS = 14 * 60
"""Discord allows 15 minutes."""


class GivenUp(Exception):
    """The work has changed nothing, and never will."""


class Job:
    """How far one interaction's work has got, which decides what can truthfully be said of it."""

    def __init__(self, writers: threading.Semaphore, patience: float) -> None:
        self._writers = writers
        self._until = time.monotonic() + patience
        self._turn: threading.Semaphore | None = None
        self._lock = threading.Lock()
        self._is_given_up = False
        self.may_have_written = False

    @property
    def seconds_left(self) -> float:
        return max(self._until - time.monotonic(), 0)

    def wait_for(self, turn: threading.Semaphore) -> None:
        self.end_turn()
        if not turn.acquire(timeout=self.seconds_left):
            raise GivenUp
        self._turn = turn

    def end_turn(self) -> None:
        if self._turn:
            self._turn.release()
            self._turn = None

    def begin_writing(self, prepare: Callable[[], None]) -> None:
        """Until `prepare` has returned, the work can still be given up."""
        self.wait_for(self._writers)
        prepare()
        with self._lock:
            if self._is_given_up:
                raise GivenUp
            self.may_have_written = True

    def give_up(self) -> None:
        with self._lock:
            self._is_given_up = True


class Deferring:
    def __init__(self) -> None:
        self.seconds = 1.0
        """How long after its arrival a request stops waiting for its work."""
        self.patience = 20.0
        """How long the work has, before the user is told that it is not done."""
        self._readers = threading.Semaphore(_READERS)
        self._writers = threading.Semaphore(_WRITERS)
        self._changed = threading.Condition()
        self._threads = 0

    def answer(
        self,
        work: Callable[[Job], T],
        unfinished: Callable[[Job], T],
        edit: Callable[[T], None],
        waited: float,
    ) -> T | None:
        """None if the work is not done in time. Its answer then goes to `edit`."""
        job = Job(self._writers, self.patience)
        done: Future[T] = Future()

        def run() -> None:
            try:
                job.wait_for(self._readers)
                done.set_result(work(job))
            except GivenUp:
                done.set_result(unfinished(job))
            except BaseException as error:
                done.set_exception(error)
            finally:
                job.end_turn()

        def follow() -> None:
            if not wait([done], job.seconds_left).done:
                job.give_up()
                edit(unfinished(job))
                if not job.may_have_written:
                    return
            edit(done.result(_EDITABLE_SECONDS))

        if self._threads >= _MOST_THREADS:
            return unfinished(job)
        self._start(run)
        if wait([done], max(self.seconds - waited, 0)).done:
            return done.result()
        self._start(follow)
        return None

    def finish(self) -> None:
        """For a server that is stopping: waits until every deferred reply has been edited."""
        with self._changed:
            self._changed.wait_for(lambda: not self._threads, self.patience + 3)

    def _start(self, target: Callable[[], None]) -> None:
        def counted() -> None:
            try:
                target()
            except Exception:
                log.exception("interaction_unanswered")
            finally:
                with self._changed:
                    self._threads -= 1
                    self._changed.notify_all()

        with self._changed:
            self._threads += 1
        run = copy_context().run  # Its log lines keep the request's id.
        threading.Thread(target=run, args=(counted,), name="interaction", daemon=True).start()
