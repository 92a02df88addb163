"""Calls Discord's REST API, within its rate limits. No call may be made in a transaction."""

import json
import threading
import time
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import httpx
from pydantic import SecretStr

from application.messages.discord_errors import (
    DiscordBusy,
    DiscordRefused,
    DiscordUnreachable,
    NoAccess,
)
from domain.errors import Invalid
from domain.model import Json
from infrastructure.discord import replies
from infrastructure.webhooks.guard import AddressGuard, read_url
from infrastructure.webhooks.transport import Reply, Transport, Unreachable

PATIENCE_SECONDS = 10
"""How long one call waits for rate limits in all, before it raises `DiscordBusy`."""
_MOST_REPLY_BYTES = 8 << 20
_SHORTEST_WAIT_SECONDS = 0.25
_EVERY_ROUTE = "*"
_NO_ACCESS = (50001, 50013)
_HEADERS = {"User-Agent": replies.USER_AGENT, "Accept-Encoding": "identity"}


class DiscordClient:
    def __init__(self, address: str, bot_token: SecretStr | None = None) -> None:
        self.address = address.strip().rstrip("/")
        self._bot_token = bot_token
        host = ""
        with suppress(Invalid):  # Each call says so, and the server runs without Discord.
            host = read_url(self.address).raw_host.decode()
        self.transport = Transport(AddressGuard(host), most_bytes=_MOST_REPLY_BYTES)
        self.now, self.sleep = time.monotonic, time.sleep
        self._closed_until: dict[str, float] = {}
        self._lock = threading.Lock()

    def as_bot(self, method: str, path: str, body: object = None) -> Any:
        token = self._bot_token.get_secret_value().strip() if self._bot_token else ""
        if not (token and token.isascii() and token.isprintable()):
            raise Invalid("bad_setting", "Set DEALER_DISCORD_BOT_TOKEN to the token of its bot.")
        return self._call(method, path, body, token, as_bot=True)

    def edit_original(self, application: str, token: str, message: Json) -> None:
        """Fills in a deferred reply. The interaction's own token is all that it needs."""
        webhook = f"/webhooks/{quote(application, safe='')}/{quote(token, safe='')}"
        self._call("PATCH", f"{webhook}/messages/@original", message, token)

    def _call(
        self, method: str, path: str, body: object, secret: str, *, as_bot: bool = False
    ) -> Any:
        # Discord counts by route and by the server, channel or webhook. Interactions are
        # outside the bot's global limit.
        route = " ".join([method, *path.split("/")[1:4]])
        widest = _EVERY_ROUTE if as_bot else route
        headers = _HEADERS | ({"Authorization": f"Bot {secret}"} if as_bot else {})
        waited = 0.0
        while True:
            if (wait := self._wait_for(route, widest)) > 0:
                if (waited := waited + wait) > PATIENCE_SECONDS:
                    raise DiscordBusy(wait)
                self.sleep(wait)
            reply = self._send(method, path, headers, body)
            if (asked := replies.asked_wait(reply)) or reply.status == 429:
                self._close(widest if replies.is_global(reply) else route, asked or 1)
            if reply.status != 429:
                return _read(reply, secret)

    def _send(self, method: str, path: str, headers: dict[str, str], body: object) -> Reply:
        try:
            url = read_url(self.address + path)
            return self.transport.send(httpx.Request(method, url, headers=headers, json=body))
        except Invalid:
            raise DiscordUnreachable("DEALER_DISCORD_API is not a web address.") from None
        except Unreachable as fault:
            raise DiscordUnreachable(str(fault)) from None

    def _wait_for(self, *routes: str) -> float:
        return max(self._closed_until.get(each, 0) for each in routes) - self.now()

    def _close(self, route: str, seconds: float) -> None:
        with self._lock:
            now = self.now()
            closed = {each: until for each, until in self._closed_until.items() if until > now}
            self._closed_until = closed | {route: now + max(seconds, _SHORTEST_WAIT_SECONDS)}


def _read(reply: Reply, secret: str) -> Any:
    if 200 <= reply.status < 300:
        try:
            return None if reply.status == 204 else json.loads(reply.body)
        except ValueError:
            raise DiscordUnreachable("Its answer could not be read.") from None
    why = replies.reason(reply, secret)
    detail = f"Discord answered {reply.status}{f': {why}' if why else ''}."
    number = why.code if why else None
    raise (NoAccess if number in _NO_ACCESS else DiscordRefused)(detail, reply.status, number)
