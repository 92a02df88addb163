"""A host's webhooks: adding and removing them, and seeing to those that fail."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from pydantic import Field

from application.accounts.callers import Scope
from application.game.store import GameStore
from application.messages.notifier import Notifier
from application.messages.ports import (
    Format,
    Outbox,
    ScopeGames,
    Webhook,
    WebhookSender,
    WebhookStore,
)
from application.ports import Stamper, Transactions
from domain.errors import Conflict, NotFound
from domain.log.event import Event
from domain.model import Model, Seat
from domain.names import check_seated
from domain.rules.audience import HOST, SPECTATOR, Viewer
from domain.season.events import Substituted
from domain.season.state import SeasonState

MOST_WEBHOOKS = 120
"""For one game or season: two for each of the most seats, and some to spare."""


class PlayerAudience(Model):
    player: Seat


WebhookAudience: TypeAlias = Literal["public", "hosts"] | PlayerAudience


class NewWebhook(Model):
    url: str = Field(max_length=2000, repr=False, description="A secret: it is never shown again")
    format: Format
    audience: WebhookAudience


@dataclass(frozen=True)
class Checked:
    """A new webhook whose address may be reached."""

    new: NewWebhook


class DeliveryFailure(Model):
    type: str = Field(description="Of the message that is stuck; later ones wait behind it")
    cause: str
    attempts: int
    since: datetime
    next_attempt: datetime | None = Field(description="Null if Dealer waits for a host to retry")


class WebhookView(Model):
    id: str
    url: str = Field(description="Masked")
    format: Format
    audience: WebhookAudience
    waiting: int = Field(description="Messages not yet delivered")
    failure: DeliveryFailure | None
    owned: bool = Field(default=False, description="Made by Dealer's bot, so it can carry buttons")


class AddedWebhook(WebhookView):
    secret: str | None = Field(description="Signs the `json` format. Shown only this once")


class Webhooks:
    def __init__(
        self,
        transactions: Transactions,
        games: GameStore,
        index: ScopeGames,
        store: WebhookStore,
        outbox: Outbox,
        sender: WebhookSender,
        notifier: Notifier,
        stamp: Stamper,
    ) -> None:
        self._transactions = transactions
        self._games = games
        self._index = index
        self._store = store
        self._outbox = outbox
        self._sender = sender
        self._notifier = notifier
        self._stamp = stamp

    def check(self, new: NewWebhook) -> Checked:
        """A step of its own because it looks a name up, which no transaction should wait for."""
        new = new.model_copy(update={"url": new.url.strip()})
        self._sender.check(new.url, new.format)
        return Checked(new)

    def add(self, scope: Scope, checked: Checked, *, owned: bool = False) -> AddedWebhook:
        new, entropy = checked.new, self._stamp.entropy
        webhook = Webhook(
            id=entropy.id(),
            scope=scope.id,
            viewer=_viewer(new.audience, scope),
            format=new.format,
            url=new.url,
            secret=_signing_secret(entropy.secret()) if new.format == "json" else None,
            created_at=self._stamp.clock.now(),
            owned=owned,
        )
        with self._transactions.atomic(*scope.locks):
            if len(self._store.of([scope.id])) >= MOST_WEBHOOKS:
                detail = f"A game or a season takes at most {MOST_WEBHOOKS} webhooks."
                raise Conflict("too_many_webhooks", detail)
            self._store.add(webhook)
            for game in reversed(self._index.within(scope.id)):
                if game.status == "running":
                    self._notifier.introduce(self._games.copy_of(game.id).state, webhook)
            return AddedWebhook(**dict(self._view(webhook)), secret=webhook.secret)

    def all(self, scope: Scope) -> list[WebhookView]:
        return [self._view(webhook) for webhook in self._store.of([scope.id])]

    def failing(self, scope: Scope) -> list[WebhookView]:
        return [view for view in self.all(scope) if view.failure]

    def remove(self, scope: Scope, webhook_id: str) -> None:
        with self._transactions.atomic(*scope.locks):
            self._store.remove(self._find(scope, webhook_id).id)

    def retry(self, scope: Scope, webhook_id: str) -> WebhookView:
        """Tries the stuck message now, without waiting out the backoff."""
        self._outbox.revive(self._find(scope, webhook_id).id, self._stamp.clock.now(), skip=False)
        return self._view(self._find(scope, webhook_id))

    def skip(self, scope: Scope, webhook_id: str) -> WebhookView:
        """Gives up the stuck message, so that those behind it can go."""
        webhook = self._find(scope, webhook_id)
        if not self._outbox.revive(webhook.id, self._stamp.clock.now(), skip=True):
            detail = "No message is stuck, or it is being tried at this moment."
            raise Conflict("nothing_to_skip", detail)
        return self._view(self._find(scope, webhook_id))

    def follow_season(
        self, before: SeasonState | None, season: SeasonState, events: Sequence[Event]
    ) -> None:
        """A seat's private channel belongs to the person who left it, so it hears no more."""
        if replaced := {event.seat for event in events if isinstance(event, Substituted)}:
            scopes = [season.id, *(game.id for game in self._index.within(season.id))]
            for webhook in self._store.of(scopes):
                if webhook.viewer.seat in replaced:
                    self._store.remove(webhook.id)

    def _find(self, scope: Scope, webhook_id: str) -> Webhook:
        for webhook in self._store.of([scope.id]):
            if webhook.id == webhook_id:
                return webhook
        raise NotFound("unknown_webhook", "There is no webhook with that id here.")

    def _view(self, webhook: Webhook) -> WebhookView:
        trouble, failure = webhook.trouble, None
        if trouble and (stuck := self._outbox.oldest(webhook.id)):
            failure = DeliveryFailure(type=stuck.type, next_attempt=webhook.due_at, **vars(trouble))
        return WebhookView(
            id=webhook.id,
            url=_masked(webhook.url),
            format=webhook.format,
            audience=audience_of(webhook.viewer),
            waiting=self._outbox.waiting(webhook.id),
            failure=failure,
            owned=webhook.owned,
        )


def audience_of(viewer: Viewer) -> WebhookAudience:
    if viewer.seat:
        return PlayerAudience(player=viewer.seat)
    return "hosts" if viewer.is_host else "public"


def _viewer(audience: WebhookAudience, scope: Scope) -> Viewer:
    if isinstance(audience, PlayerAudience):
        check_seated([audience.player], scope.seats)
        return Viewer(audience.player)
    return HOST if audience == "hosts" else SPECTATOR


def _signing_secret(randomness: str) -> str:
    return "whsec_" + base64.b64encode(hashlib.sha256(randomness.encode()).digest()).decode()


def _masked(url: str) -> str:
    """Some services put the secret in the host's first labels, so those go too."""
    parts = urlsplit(url)
    labels = (parts.hostname or "").split(".")
    hidden = len(labels) > 2 and not labels[-1].isdigit()
    return f"{parts.scheme}://{'.'.join(['…', *labels[-2:]] if hidden else labels)}/…"
