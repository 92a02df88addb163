"""The base of every event: who, when, and its place in the chain."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Literal

from eventsourcing.domain import CanInitAggregate, CanMutateAggregate
from eventsourcing.utils import register_topic
from pydantic import AwareDatetime

from domain.model import Json, Model

ENVELOPE = {"originator_id", "originator_version", "salt", "digest", "chain"}


class Actor(Model):
    role: Literal["host", "player", "dealer"]
    name: str


DEALER = Actor(role="dealer", name="Dealer")


@dataclass(frozen=True)
class Stamp:
    """What a command brings in from the world: the time, its author and fresh randomness."""

    at: datetime
    by: Actor
    entropy: str


class Event(Model, CanMutateAggregate[str]):
    """To change an event's fields, raise `VERSION` and teach `upcast` the old shape."""

    TOPIC: ClassVar[str]
    VERSION: ClassVar[int] = 1
    originator_id_type: ClassVar[type[str]] = str

    originator_id: str
    originator_version: int
    salt: str
    digest: str
    chain: str

    timestamp: AwareDatetime
    by: Actor

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "TOPIC" in cls.__dict__:
            register_topic(cls.TOPIC, cls)
            TOPICS[cls.TOPIC] = cls

    @classmethod
    def upcast(cls, version: int, data: Json) -> Json:
        """Turns the data of `version` into that of `version + 1`."""
        raise LookupError(f"{cls.TOPIC} has no version {version}")

    def data(self) -> Json:
        return self.model_dump(mode="json", exclude=ENVELOPE)

    def apply(self, aggregate: Any) -> None:
        aggregate.evolve(self)
        aggregate.head = self.chain


class FirstEvent(Event, CanInitAggregate[str]):
    originator_topic: str


TOPICS: dict[str, type[Event]] = {}
