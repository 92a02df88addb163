"""An event as it is stored and exported: the very data that was hashed, never upcast."""

from typing import Self

from domain.log.event import TOPICS, Event
from domain.model import Json, Model


class UnknownEvent(LookupError):
    """The event was written by a later version of Dealer."""


class Record(Model):
    position: int
    topic: str
    version: int
    data: Json
    salt: str
    digest: str
    chain: str

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(
            position=event.originator_version,
            topic=event.TOPIC,
            version=event.VERSION,
            data=event.data(),
            salt=event.salt,
            digest=event.digest,
            chain=event.chain,
        )

    def event(self, log_id: str) -> Event:
        kind = TOPICS.get(self.topic)
        if kind is None or not 1 <= self.version <= kind.VERSION:
            raise UnknownEvent(f"version {self.version} of {self.topic} is not known here")
        data = self.data
        for version in range(self.version, kind.VERSION):
            data = kind.upcast(version, data)
        envelope = {"salt": self.salt, "digest": self.digest, "chain": self.chain}
        return kind.model_validate(
            data | envelope | {"originator_id": log_id, "originator_version": self.position}
        )
