"""Gives a POST that is sent again with its `Idempotency-Key` the first reply."""

import json
import re
from collections.abc import Callable

from flask import Response, g, request

from api.http.context import dealer
from domain.errors import Invalid

MAX_KEY_LENGTH = 255
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')
_CHANGING_NOTHING = ("/check", "/preview", "/trial", "/starter")


def once(act: Callable[[], Response]) -> Response:
    sent = request.headers.get("Idempotency-Key")
    if not sent or g.token is None:
        return act()
    key = _unquoted(sent)
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(
            "invalid_request", f"An Idempotency-Key has at most {MAX_KEY_LENGTH} characters."
        )

    def packed() -> bytes:
        response = act()
        head = json.dumps([response.status_code, list(response.headers)])
        return head.encode() + b"\n" + response.get_data()

    # A client that sends a form again makes up a new boundary for it.
    boundary = request.mimetype_params.get("boundary", "").encode()
    asked = request.full_path.encode() + b"\n" + request.get_data().replace(boundary, b"")
    head, _, body = _reply(key, asked, packed).partition(b"\n")
    status, headers = json.loads(head)
    return Response(body, status, [tuple(header) for header in headers])


def _reply(key: str, asked: bytes, act: Callable[[], bytes]) -> bytes:
    replies = dealer().replies
    # The first release stored a key as it was sent, with any quotes.
    if stored := replies.recall(g.token, _quoted(key), asked):
        return stored
    if not request.path.endswith(_CHANGING_NOTHING):
        return replies.once(g.token, key, asked, act)
    # What changes nothing may be slow, and needs no lock until its reply is kept.
    reply = replies.recall(g.token, key, asked) or act()
    return replies.once(g.token, key, asked, lambda: reply)


def _unquoted(sent: str) -> str:
    """The header is defined as a quoted string, but many clients send it bare."""
    quoted = _QUOTED.fullmatch(sent)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else sent


def _quoted(key: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", key) + '"'
