"""Tells the front when its worker is asked to stop, and tidies up when it has."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from types import FrameType

from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send

from api.front.app import Front


def with_lifetime(front: Front, finish: Callable[[], None]) -> ASGIApp:
    async def live(receive: Receive, send: Send) -> None:
        await receive()
        for number in (signal.SIGTERM, signal.SIGINT):
            _also_on(number, front.stop_waiting)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await asyncio.to_thread(front.close)
        await asyncio.to_thread(finish)
        await send({"type": "lifespan.shutdown.complete"})

    def route(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return live(receive, send) if scope["type"] == "lifespan" else front(scope, receive, send)

    return route


def _also_on(number: int, action: Callable[[], None]) -> None:
    """ASGI tells of a shutdown only once every connection has ended, which a stream never does."""
    loop, before = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(action)
        if callable(before):
            before(number, frame)

    signal.signal(number, handle)
