"""What Discord's replies say, to its bot or to a webhook: why it refused, and how long to wait."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from infrastructure.webhooks.transport import Reply

USER_AGENT = f"DiscordBot (genius-dealer, {version('genius-dealer')})"
LONGEST_WAIT_SECONDS = 24 * 60 * 60
_LONGEST_REASON = 300


@dataclass(frozen=True)
class Reason:
    code: int
    words: str

    def __str__(self) -> str:
        return f"{self.words} (Discord's code {self.code})" if self.code else self.words


def reason(reply: Reply, *secrets: str) -> Reason | None:
    """None if the reply is not in Discord's form, as one from a firewall or a proxy is not."""
    body = _object(reply)
    code, message = body.get("code"), body.get("message")
    if type(code) is not int or not isinstance(message, str):
        return None
    words = "; ".join([message.rstrip("."), *_field_errors(body.get("errors"), ())])
    for secret in filter(None, secrets):
        words = words.replace(secret, "…")
    words = "".join(each if each.isprintable() else " " for each in words[:_LONGEST_REASON])
    return Reason(code, re.sub(r"^\d{3}: ", "", words))


def asked_wait(reply: Reply) -> float | None:
    """After a refusal, or after the last request that a rate limit allows."""
    if reply.status < 300:
        spent = reply.headers.get("X-RateLimit-Remaining") == "0"
        return _seconds(reply.headers.get("X-RateLimit-Reset-After")) if spent else None
    exact = _seconds(str(_object(reply).get("retry_after"))) if reply.status == 429 else None
    return exact or _seconds(reply.headers.get("Retry-After"))


def is_global(reply: Reply) -> bool:
    """Whether every route must wait. A 429 without Discord's body is its firewall's ban."""
    body = _object(reply)
    flagged = body.get("global") is True or "X-RateLimit-Global" in reply.headers
    return reply.status == 429 and (flagged or "retry_after" not in body)


def _object(reply: Reply) -> dict[str, Any]:
    try:
        body = json.loads(reply.body)
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def _field_errors(errors: object, path: tuple[str, ...]) -> Iterator[str]:
    if not isinstance(errors, dict) or len(path) > 8:
        return
    for key, inner in errors.items():
        if key == "_errors" and isinstance(inner, list):
            said = (each.get("message") for each in inner if isinstance(each, dict))
            yield from (f"{'.'.join(path)}: {str(each).rstrip('.')}" for each in said)
        else:
            yield from _field_errors(inner, (*path, key))


def _seconds(text: str | None) -> float | None:
    try:
        seconds = float(text or 0)
    except ValueError:
        return None
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else None
