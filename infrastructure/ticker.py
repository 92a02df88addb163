"""Runs a task again and again in a thread of its own, whatever it raises."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import structlog

log = structlog.get_logger()


@dataclass(frozen=True)
class Task:
    name: str
    run: Callable[[], object]
    every_seconds: float
    wanted: threading.Event | None = None
    """If there is one, the next run also waits until it is set."""


class Ticker:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._loop, name=task.name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Lets a run that has begun finish."""
        self._stopping.set()
        if self._task.wanted:
            self._task.wanted.set()
        self._thread.join()

    def _loop(self) -> None:
        """Tells of a lasting failure once, and not at every run."""
        failure: type[Exception] | None = None
        while not self._stopping.is_set():
            try:
                self._task.run()
            except Exception as error:
                if type(error) is not failure:
                    log.exception("task_failed", task=self._task.name)
                failure = type(error)
            else:
                if failure:
                    log.info("task_recovered", task=self._task.name)
                failure = None
            if not self._stopping.wait(self._task.every_seconds) and self._task.wanted:
                self._task.wanted.wait()
