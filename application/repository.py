"""Loads and saves aggregates through the eventsourcing library, with a cache that is safe."""

from collections.abc import Sequence
from typing import Generic, TypeVar, cast

from eventsourcing.application import Application, LRUCache, project_aggregate
from eventsourcing.persistence import ApplicationRecorder, Mapper
from eventsourcing.utils import Environment, EnvType

from application.ports import Transactions
from domain.log.aggregate import ChainedAggregate
from domain.log.event import Event

A = TypeVar("A", bound=ChainedAggregate)

CACHED_AGGREGATES = 64


class EventLog(Application[str]):
    def __init__(self, recorder: ApplicationRecorder, mapper: Mapper[str]) -> None:
        self._given = recorder, mapper
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Empty, so that no stray variable can turn on another store, snapshots or a cache."""
        return Environment(name, {})

    def construct_recorder(self) -> ApplicationRecorder:
        return self._given[0]

    def construct_mapper(self) -> Mapper[str]:
        return self._given[1]


class Repository(Generic[A]):
    """The library's own cache can keep a rolled-back event. This one holds only what committed."""

    def __init__(self, log: EventLog, transactions: Transactions) -> None:
        self._log = log
        self._transactions = transactions
        self._cache: LRUCache[str, A] = LRUCache(maxsize=CACHED_AGGREGATES)

    def recent(self, log_id: str) -> A:
        """Perhaps out of date, and shared: for reading what never changes."""
        try:
            return self._cache.get(log_id)
        except KeyError:
            return self.load(log_id)

    def load(self, log_id: str) -> A:
        """The caller's own copy, up to date."""
        try:
            aggregate = self._cache.get(log_id).copy()
        except KeyError:
            return self.load_afresh(log_id)
        newer = list(self._log.events.get(log_id, gt=aggregate.version))
        if newer:
            project_aggregate(aggregate, newer)
            self._remember(aggregate)
        return aggregate

    def load_afresh(self, log_id: str) -> A:
        aggregate: A = self._log.repository.get(log_id)
        self._remember(aggregate)
        return aggregate

    def save(self, aggregate: A) -> Sequence[Event]:
        events = cast(list[Event], aggregate.collect_events())
        if events:
            self._log.events.put(events)
            self._remember(aggregate)
        return events

    def _remember(self, aggregate: A) -> None:
        committed = aggregate.copy()
        self._transactions.after_commit(lambda: self._cache.put(committed.id, committed))
