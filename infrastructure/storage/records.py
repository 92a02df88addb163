"""Events to stored bytes and back, through pydantic, by way of their records."""

from collections.abc import Sequence

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from domain.log.event import Event
from domain.log.record import Record
from infrastructure.storage.recorder import SqlRecorder


class RecordMapper(Mapper[str]):
    """The library's mapper would skip validation, and could not keep what was hashed."""

    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Event)
        return _stored(domain_event.originator_id, Record.of(domain_event))

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEventProtocol[str]:
        return Record.model_validate_json(stored_event.state).event(str(stored_event.originator_id))


class SqlRecords:
    def __init__(self, recorder: SqlRecorder) -> None:
        self._recorder = recorder

    def read(
        self, log_id: str, *, after: int = 0, limit: int | None = None, topic: str | None = None
    ) -> list[Record]:
        stored = self._recorder.select_events(log_id, gt=after, limit=limit, topic=topic)
        return [Record.model_validate_json(each.state) for each in stored]

    def restore(self, log_id: str, records: Sequence[Record]) -> None:
        self._recorder.insert_events([_stored(log_id, record) for record in records])

    def logs_begun_by(self, topic: str) -> list[str]:
        return self._recorder.logs_begun_by(topic)


def _stored(log_id: str, record: Record) -> StoredEvent:
    return StoredEvent(log_id, record.position, record.topic, record.model_dump_json().encode())
