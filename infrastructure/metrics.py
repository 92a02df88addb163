"""What a server counts for Prometheus. No label names a game, a player or an address."""

import functools
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import prometheus_client as prometheus
from prometheus_client import multiprocess, values
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from infrastructure.ticker import Task

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
IN_MEMORY = Path("/dev/shm")

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2, 10)
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"})


@contextmanager
def shared_by_workers() -> Iterator[None]:
    """Workers that start inside this block count in files, so any of them can give the sums."""
    # In memory where that can be had: writing to a mapped file on a full disk kills the process.
    place = IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="dealer-metrics-", dir=place) as folder:
        os.environ[_SHARED_FOLDER] = folder
        # The library chose how to count when it was imported.
        values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
        yield


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = prometheus.CollectorRegistry()
        self._requests = prometheus.Histogram(
            "dealer_request_seconds",
            "Time taken to answer a request",
            ("method", "route", "status"),
            buckets=_SECONDS,
            registry=registry,
        )
        self._series = functools.cache(self._requests.labels)
        self._failures = prometheus.Counter(
            "dealer_task_failures",
            "Runs of a background task that failed",
            ("task",),
            registry=registry,
        )

    def count_request(self, method: str, route: str | None, status: int, seconds: float) -> None:
        known = method if method in _METHODS else "other"
        self._series(known, route or "unknown", status).observe(seconds)

    def watching(self, task: Task) -> Task:
        failures = self._failures.labels(task.name)

        def run() -> None:
            with failures.count_exceptions():
                task.run()

        return replace(task, run=run)

    def render(self, *, games: int, overdue: int) -> bytes:
        counted = self._registry
        if _SHARED_FOLDER in os.environ:
            counted = prometheus.CollectorRegistry()
            multiprocess.MultiProcessCollector(counted)  # type: ignore[no-untyped-call]
        return b"".join(map(prometheus.generate_latest, (counted, _Census(games, overdue))))


class _Census(Collector):
    """Read from the database, and so the same from every worker and every server."""

    def __init__(self, games: int, overdue: int) -> None:
        self._games = games
        self._overdue = overdue

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("dealer_games", "Games stored", self._games)
        yield GaugeMetricFamily(
            "dealer_overdue_phases", "Phases that should have closed by now", self._overdue
        )
