"""Keeps connections open for the routes that hand them over."""

import asyncio
from contextlib import suppress

from a2wsgi.asgi_typing import Receive, Send

from api.front.handover import Follow
from api.front.refusals import busy

SECONDS_TO_END = 5


class OpenStreams:
    def __init__(self, most: int) -> None:
        self._most = most
        self._following: set[asyncio.Future[None]] = set()

    async def keep_open(
        self,
        headers: list[tuple[bytes, bytes]],
        first: bytes,
        follow: Follow,
        receive: Receive,
        send: Send,
    ) -> None:
        """Until `follow` returns, the client leaves or the server stops."""
        if len(self._following) >= self._most:
            raise busy("The server has as many streams open as it can take.")

        async def write(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        async def go_on() -> None:
            await write(first)
            await follow(write)

        endless = [each for each in headers if each[0].lower() != b"content-length"]
        await send({"type": "http.response.start", "status": 200, "headers": endless})
        following, leaving = asyncio.create_task(go_on()), asyncio.create_task(_left(receive))
        self._following.add(following)
        try:
            await asyncio.wait((following, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not leaving.done():
                with suppress(TimeoutError):  # Its client may have stopped reading.
                    ending = send({"type": "http.response.body", "body": b""})
                    await asyncio.wait_for(ending, SECONDS_TO_END)
                if not following.cancelled():
                    following.result()
        finally:
            self._following.remove(following)
            following.cancel()
            leaving.cancel()

    def end_all(self) -> None:
        """And takes no more."""
        self._most = 0
        for following in self._following:
            following.cancel()


async def _left(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
