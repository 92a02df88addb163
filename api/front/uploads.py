"""Takes in a request's body whole, within a size and a time, before any thread sees it."""

import asyncio
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from a2wsgi.asgi_typing import Receive

from api.front.refusals import TurnedAway, busy

SECONDS = 30
"""How long a body may keep the server waiting. What arrives wins time back, up to this again."""
BYTES_FOR_A_SECOND = 8 * 1024
BYTES_HELD = 64 * 1024 * 1024
"""In all the bodies that a worker has not yet answered."""


@dataclass(eq=False)
class Upload:
    body: io.BytesIO = field(default_factory=io.BytesIO)
    size: int = 0
    is_dropped: bool = False


class Uploads:
    """When room is short, the upload that has been silent longest gives way, not the newest."""

    def __init__(self) -> None:
        self._arriving: dict[Upload, asyncio.Timeout] = {}
        """In the order in which they were last heard from."""
        self._held = 0

    @contextmanager
    def holding(self) -> Iterator[Upload]:
        upload = Upload()
        try:
            yield upload
        finally:
            if not upload.is_dropped:
                self._held -= upload.size

    async def take_in(self, upload: Upload, receive: Receive, enough: int) -> None:
        """To the body's end, or until it has `enough` bytes."""
        try:
            async with asyncio.timeout(SECONDS) as patience:
                self._arriving[upload] = patience
                while await self._take_piece(upload, receive) and upload.size < enough:
                    pass
        except TimeoutError:
            if upload.is_dropped:
                raise busy("The server had to make room, and this upload had stalled.") from None
            detail = "The request's body came too slowly. Nothing was changed. Send it again."
            raise TurnedAway(408, "request_timeout", detail) from None
        finally:
            self._arriving.pop(upload, None)
        upload.body.seek(0)

    def drop_stalest(self) -> bool:
        """False if none is arriving."""
        if (upload := next(iter(self._arriving), None)) is None:
            return False
        patience, upload.is_dropped = self._arriving.pop(upload), True
        self._held -= upload.size
        if not patience.expired():
            patience.reschedule(0)
        return True

    def drop_all(self) -> None:
        while self.drop_stalest():
            pass

    async def _take_piece(self, upload: Upload, receive: Receive) -> bool:
        """Whether more is to come."""
        message = await receive()
        if upload.is_dropped:
            raise TimeoutError
        if message["type"] != "http.request":
            raise TurnedAway(400, "bad_request", "The request ended before its body was whole.")
        patience, piece = self._arriving.pop(upload), message.get("body", b"")
        upload.size += upload.body.write(piece)
        self._held += len(piece)
        while self._held > BYTES_HELD:
            if not self.drop_stalest():
                raise busy("The server holds as many uploads as it can.")
        if is_more := bool(message.get("more_body")):
            self._arriving[upload] = patience
            latest = asyncio.get_running_loop().time() + SECONDS
            earned = (patience.when() or 0) + len(piece) / BYTES_FOR_A_SECOND
            patience.reschedule(min(latest, earned))
        return is_more
