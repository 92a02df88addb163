"""Bodies on their way in or out, within a size and a time, for which no thread waits."""

import asyncio
import io
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from a2wsgi.asgi_typing import Receive, Send

from api.front.refusals import TurnedAway, busy

SECONDS = 30
"""How long a body may keep the server waiting. What arrives wins time back, up to this again."""
BYTES_FOR_A_SECOND = 8 * 1024
UPLOAD_BYTES = 64 * 1024 * 1024
"""In all the bodies that a worker has not yet answered."""
DOWNLOAD_BYTES = 128 * 1024 * 1024
SLICE_BYTES = 32 * 1024
"""Granian keeps what it is given for as long as a client leaves it unread, but takes only a few."""
SECONDS_FOR_A_SLICE = 60


@dataclass(eq=False)
class Transfer:
    size: int = 0
    is_dropped: bool = False
    patience: asyncio.Timeout = field(init=False)


class Transfers:
    """When room is short, the one that has been silent longest gives way, not the newest."""

    def __init__(self, most_bytes: int) -> None:
        self._moving: dict[Transfer, None] = {}
        """In the order in which they were last heard from."""
        self._spare = most_bytes

    @contextmanager
    def holding(self) -> Iterator[Transfer]:
        transfer = Transfer()
        try:
            yield transfer
        finally:
            if not transfer.is_dropped:
                self._spare += transfer.size

    async def take_in(self, upload: Transfer, receive: Receive, enough: int) -> io.BytesIO:
        """To the body's end, or until it has `enough` bytes."""
        body = io.BytesIO()
        try:
            async with self._waiting(upload, SECONDS):
                while upload.size < enough:
                    message = await receive()
                    if message["type"] != "http.request":
                        detail = "The request ended before its body was whole."
                        raise TurnedAway(400, "bad_request", detail)
                    size = body.write(message.get("body", b""))
                    self._heard_from(upload, more_bytes=size)
                    if not message.get("more_body"):
                        break
                    earned = (upload.patience.when() or 0) + size / BYTES_FOR_A_SECOND
                    upload.patience.reschedule(min(_now() + SECONDS, earned))
        except TimeoutError:
            if upload.is_dropped:
                raise busy("The server had to make room, and could not keep this upload.") from None
            detail = "The request's body came too slowly. Nothing was changed. Send it again."
            raise TurnedAway(408, "request_timeout", detail) from None
        body.seek(0)
        return body

    async def give_out(self, piece: bytes, send: Send, *, has_more: bool) -> None:
        """Raises `TimeoutError` if the client is given up on."""
        with self.holding() as download:
            async with self._waiting(download, SECONDS_FOR_A_SLICE):
                self._heard_from(download, more_bytes=len(piece))
                for start in range(0, len(piece) or 1, SLICE_BYTES):
                    end = start + SLICE_BYTES
                    body, more = piece[start:end], has_more or end < len(piece)
                    await send({"type": "http.response.body", "body": body, "more_body": more})
                    self._heard_from(download)
                    download.patience.reschedule(_now() + SECONDS_FOR_A_SLICE)

    def drop_stalest(self) -> bool:
        """False if none is on its way."""
        if (transfer := next(iter(self._moving), None)) is None:
            return False
        del self._moving[transfer]
        transfer.is_dropped = True
        self._spare += transfer.size
        if not transfer.patience.expired():
            transfer.patience.reschedule(0)
        return True

    def drop_all(self) -> None:
        while self.drop_stalest():
            pass

    @asynccontextmanager
    async def _waiting(self, transfer: Transfer, seconds: float) -> AsyncIterator[None]:
        async with asyncio.timeout(seconds) as transfer.patience:
            self._moving[transfer] = None
            try:
                yield
            finally:
                self._moving.pop(transfer, None)

    def _heard_from(self, transfer: Transfer, more_bytes: int = 0) -> None:
        if not transfer.is_dropped:
            self._moving[transfer] = self._moving.pop(transfer)
            transfer.size += more_bytes
            self._spare -= more_bytes
            while self._spare < 0 and self.drop_stalest():
                pass
        if transfer.is_dropped:
            raise TimeoutError


def _now() -> float:
    return asyncio.get_running_loop().time()
