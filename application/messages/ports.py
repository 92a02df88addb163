"""What webhooks, reminders and Discord links need from the world."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol, TypeAlias

from application.accounts.callers import SeatHolder
from domain.rules.audience import Viewer
from projections.game.rows import GameSummary

Format: TypeAlias = Literal["discord", "json"]


@dataclass(frozen=True)
class Trouble:
    """Why a webhook's oldest message has not been delivered."""

    cause: str
    attempts: int
    since: datetime


@dataclass(frozen=True)
class Webhook:
    id: str
    scope: str
    """The game or the season that it hears of."""
    viewer: Viewer
    format: Format
    url: str = field(repr=False)
    secret: str | None = field(repr=False)
    created_at: datetime
    due_at: datetime | None = None
    """When to try next. None with nothing to send, or with trouble that waits for a host."""
    trouble: Trouble | None = None
    owned: bool = False
    """Made by Dealer's bot. Discord lets no other webhook carry buttons."""


@dataclass(frozen=True)
class OutboxMessage:
    """One request's worth: a JSON message, or one Discord post of a longer one."""

    type: str
    body: str = field(repr=False)
    picture: str | None = field(default=None, repr=False)
    """An SVG document."""
    number: int = 0
    """Its place among its webhook's messages, given when it joins the outbox."""


@dataclass(frozen=True)
class Answer:
    """How a destination took a message."""

    fault: str | None = None
    """In words that hold nothing of the URL, and of the reply's body only Discord's reason."""
    wait_seconds: float | None = None
    """How long it asked to be left alone."""
    needs_host: bool = False
    """Whether sending it again would only be refused again."""
    sent: bool = True
    """False if it was held back, since its whole service has asked for a wait."""


class WebhookStore(Protocol):
    def add(self, webhook: Webhook) -> None: ...

    def of(self, scopes: Sequence[str]) -> list[Webhook]:
        """Oldest first."""

    def failing_scopes(self) -> set[str]:
        """The games and seasons that have a webhook in trouble."""

    def readdress(self, webhook_id: str, url: str, now: datetime) -> None:
        """Its waiting messages go to the new URL, whatever became of a try at the old one."""

    def remove(self, webhook_id: str) -> None:
        """With its messages."""


class Outbox(Protocol):
    """A queue for each webhook, worked by whoever holds its lease."""

    def add(self, webhook_id: str, messages: Sequence[OutboxMessage], now: datetime) -> None: ...

    def waiting(self, webhook_id: str) -> int: ...

    def oldest(self, webhook_id: str) -> OutboxMessage | None: ...

    def due(self, now: datetime) -> list[str]: ...

    def lease(self, webhook_id: str, lease: str, now: datetime, until: datetime) -> Webhook | None:
        """None if it is no longer due, as when another worker got there first."""

    def settle(self, webhook_id: str, lease: str, number: int, until: datetime) -> bool:
        """Drops a delivered message and renews the lease. False if the lease has been lost."""

    def release(
        self, webhook_id: str, lease: str, due_at: datetime | None, trouble: Trouble | None
    ) -> None:
        """Until `due_at`, or with None until a host revives it."""

    def rest(self, webhook_id: str, lease: str, now: datetime) -> None:
        """Releases a webhook that had no more messages. One added meanwhile makes it due."""

    def revive(self, webhook_id: str, now: datetime, *, skip: bool) -> bool:
        """Makes a webhook in trouble due now. False if there is none, or a try is under way."""


class WebhookSender(Protocol):
    def check(self, url: str, fmt: Format) -> None:
        """Refuses a URL that is out of bounds, or unfit for the format. It may look a name up."""

    def send(self, webhook: Webhook, message: OutboxMessage) -> Answer: ...


class ReminderTimes(Protocol):
    """Each game's next reminder."""

    def get(self, game_id: str) -> datetime | None: ...

    def set(self, game_id: str, at: datetime | None) -> None: ...

    def due(self, now: datetime) -> list[str]: ...


class ScopeGames(Protocol):
    def within(self, scope: str) -> list[GameSummary]:
        """The game of that id, or the games of that season, newest first."""


@dataclass(frozen=True)
class Link:
    """A seat's tie to Discord. It holds only for as long as its token does."""

    holder: SeatHolder
    token_hash: str
    code_hash: str | None = None
    code_expires_at: datetime | None = None
    user: str | None = None
    channel: str | None = None
    linked_at: datetime | None = None


class LinkStore(Protocol):
    def put(self, link: Link) -> None: ...

    def of_seat(self, holder: SeatHolder) -> Link | None: ...

    def with_code(self, code_hash: str) -> Link | None: ...

    def of_user(self, user: str) -> list[Link]:
        """Newest first."""


class Interactions(Protocol):
    def is_new(self, interaction_id: str, now: datetime, keep_until: datetime) -> bool:
        """True only once for an id, however many servers are asked."""
