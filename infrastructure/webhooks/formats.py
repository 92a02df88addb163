"""A message as an HTTP request: signed as Standard Webhooks has it, or as Discord takes it."""

import base64
import hmac
import json
import re
from datetime import datetime

import httpx

from application.messages.ports import OutboxMessage, Webhook
from infrastructure.discord.replies import USER_AGENT
from infrastructure.webhooks.guard import read_url
from infrastructure.webhooks.pictures import as_png

_HEADERS = {"User-Agent": "Dealer", "Accept-Encoding": "identity"}
_JSON = {"Content-Type": "application/json"}
_DISCORD_HEADERS = _HEADERS | {"User-Agent": USER_AGENT}
_DISCORD_HOST = re.compile(r"([\w-]+\.)*(discord(app)?\.com|discord\.gg)\.?")
_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/")
_DISCORD_WEBHOOK = re.compile(_DISCORD_PATH.pattern + r"\d+/[\w-]+/?")


def is_discords(url: httpx.URL) -> bool:
    return _DISCORD_HOST.fullmatch(url.host) is not None


def is_discord_webhook(url: httpx.URL) -> bool:
    return _DISCORD_WEBHOOK.fullmatch(url.path) is not None


def signed_request(webhook: Webhook, message: OutboxMessage, now: datetime) -> httpx.Request:
    """The id stays the same when a message is sent again, and the timestamp does not."""
    message_id, seconds = f"msg_{webhook.id}_{message.number}", str(int(now.timestamp()))
    key = base64.b64decode((webhook.secret or "").removeprefix("whsec_"))
    digest = hmac.digest(key, f"{message_id}.{seconds}.{message.body}".encode(), "sha256")
    signature = {
        "webhook-id": message_id,
        "webhook-timestamp": seconds,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }
    headers = _HEADERS | _JSON | signature
    return httpx.Request("POST", read_url(webhook.url), headers=headers, content=message.body)


def discord_request(webhook: Webhook, message: OutboxMessage) -> httpx.Request:
    url, png = _discord_url(read_url(webhook.url)), message.picture and as_png(message.picture)
    if webhook.owned:
        url = url.copy_set_param("with_components", "true")
    if not png:
        return httpx.Request("POST", url, headers=_DISCORD_HEADERS | _JSON, content=message.body)
    attachment = {"id": "0", "filename": "board.png", "description": "The board"}
    payload = json.dumps(json.loads(message.body) | {"attachments": [attachment]})
    files = {"files[0]": ("board.png", png, "image/png")}
    return httpx.Request(
        "POST", url, headers=_DISCORD_HEADERS, data={"payload_json": payload}, files=files
    )


def _discord_url(url: httpx.URL) -> httpx.URL:
    """Unless told to wait, Discord answers before it has saved a message. And the URL that it
    gives hosts names no version, which means an old one, with `retry_after` in milliseconds."""
    if not _DISCORD_PATH.match(url.path):
        return url
    if is_discords(url):
        url = url.copy_with(path=_DISCORD_PATH.sub("/api/v10/webhooks/", url.path, count=1))
    return url.copy_set_param("wait", "true")
