"""A subscription as server-sent events. Flask answers with the first lines, and hands over."""

import json
from collections.abc import Awaitable, Callable

from flask import Response, request

from api.front.handover import hand_over
from api.http.context import dealer
from api.http.problems import problem
from api.http.rate_limits import stream_allowance
from api.http.routing import EVENT_STREAM
from application.streams.subscriptions import Subscription
from domain.errors import Unauthenticated

_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
_RETRY = b"retry: 2000\n"
_BEAT = b":\n\n"


def event_stream(subscription: Subscription) -> Response:
    streams = dealer().streams
    allowance = stream_allowance() if dealer().settings.rate_limit == "on" else None
    if allowance and streams.subscribers.is_used_up(allowance):
        detail = f"You can have {allowance.streams} streams open at once. Close one, or poll."
        refusal = problem(429, "too_many_streams", detail)
        refusal.headers["Retry-After"] = "30"
        return refusal
    digest = streams.subscriptions.digests([subscription]).get(subscription)
    if digest is None:
        raise Unauthenticated("unknown_token", "That token has run out, or has been replaced.")

    async def follow(write: Callable[[bytes], Awaitable[None]]) -> None:
        await streams.subscribers.follow(
            subscription, digest, allowance, lambda news: write(_event(news) if news else _BEAT)
        )

    if request.method == "GET":
        hand_over(follow)
    # The header comes first, as a browser reconnects to the address that it began with.
    held = request.headers.get("Last-Event-ID") or request.args.get("etag")
    first = _event(digest) if held and digest not in held else f"id: {digest}\n\n".encode()
    # An iterator, so that the answer states no length.
    return Response(iter([_RETRY + first]), mimetype=EVENT_STREAM, headers=_HEADERS)


def _event(digest: str) -> bytes:
    data = json.dumps({"etag": f'"{digest}"'})
    return f"id: {digest}\ndata: {data}\n\n".encode()
