"""Sends a letter, and reads what the destination's reply means for the next."""

from datetime import datetime, timedelta

import httpx

from application.messages.discord_errors import may_pass
from application.messages.ports import Answer, Format, OutboxMessage, Webhook
from application.ports import Clock
from domain.errors import Invalid, Refusal
from infrastructure.discord import replies
from infrastructure.webhooks import formats
from infrastructure.webhooks.guard import AddressGuard, read_url
from infrastructure.webhooks.transport import Reply, Transport, Unreachable

_DELETED = "it has been deleted, or its URL is wrong"
_GONE = {"json": {410}, "discord": {404, 410}}
"""Discord blocks a server that keeps calling a webhook which has been deleted."""
_ADVICE = {
    10015: _DELETED,
    50027: _DELETED,
    220001: "it is in a forum, so add one from a text channel instead",
}


class HttpWebhookSender:
    def __init__(self, guard: AddressGuard, transport: Transport, clock: Clock) -> None:
        self._guard = guard
        self._transport = transport
        self._clock = clock
        self._quiet_until: dict[str, datetime] = {}
        """By service, so that one which claims a global limit holds up only its own webhooks."""

    def check(self, url: str, fmt: Format) -> None:
        self._guard.addresses(_suited(url, fmt))

    def send(self, webhook: Webhook, message: OutboxMessage) -> Answer:
        now = self._clock.now()
        try:
            url = _suited(webhook.url, webhook.format)
        except Invalid as fault:
            return Answer(fault.detail, needs_host=True)
        service = "discord" if formats.is_discords(url) else f"{url.host}:{url.port}"
        if (quiet := (self._quiet_until.get(service, now) - now).total_seconds()) > 0:
            return Answer(wait_seconds=quiet, sent=False)
        if webhook.format == "json":
            request = formats.signed_request(webhook, message, now)
        else:
            request = formats.discord_request(webhook, message)
        try:
            reply = self._transport.send(request)
        except (Refusal, Unreachable) as fault:
            return Answer(str(fault))
        wait = replies.asked_wait(reply)
        if wait and webhook.format == "discord" and replies.is_global(reply):
            self._quiet_until[service] = self._clock.now() + timedelta(seconds=wait)
        if 200 <= reply.status < 300:
            return Answer(wait_seconds=wait)
        return _refused(reply, webhook.format, url, wait)


def _suited(text: str, fmt: Format) -> httpx.URL:
    url = read_url(text)
    if formats.is_discords(url) and not formats.is_discord_webhook(url):
        detail = (
            "That is a link to Discord, but not a webhook's address. In the channel's settings,"
            " open Integrations and Webhooks, and press Copy Webhook URL."
        )
        raise Invalid("bad_webhook_url", detail)
    if formats.is_discords(url) and fmt != "discord":
        raise Invalid("bad_webhook_url", "A Discord webhook takes only the format Discord.")
    return url


def _refused(reply: Reply, fmt: Format, url: httpx.URL, wait: float | None) -> Answer:
    answered = f"It answered {reply.status}"
    if reply.status < 400:
        return Answer(f"{answered}, a redirect, which Dealer does not follow.")
    token = url.path.rstrip("/").rpartition("/")[2]
    if fmt == "discord" and (why := replies.reason(reply, token)):
        advice = f": {_ADVICE[why.code]}" if why.code in _ADVICE else ""
        lasting = not may_pass(reply.status, why.code)
        return Answer(f"{answered}{advice}. Discord said: {why}.", wait, needs_host=lasting)
    if reply.status in _GONE[fmt]:
        return Answer(f"{answered}: {_DELETED}.", needs_host=True)
    return Answer(f"{answered}.", wait)
