"""What the front answers by itself, as it can when no thread is free."""

import structlog
from a2wsgi.asgi_typing import Send

from api.http.problems import MEDIA_TYPE, document
from api.http.protection import UNLESS_SET

log = structlog.get_logger()


class TurnedAway(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status, self.code, self.detail = status, code, detail

    async def answer(self, method: str, send: Send) -> None:
        log.info("request", method=method, status=self.status, code=self.code)
        given = ("Content-Type", MEDIA_TYPE), ("Retry-After", "2"), ("Connection", "close")
        headers = [(name.encode(), value.encode()) for name, value in (*given, *UNLESS_SET)]
        body = document(self.status, self.code, self.detail).encode()
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def busy(cause: str) -> TurnedAway:
    return TurnedAway(503, "server_busy", f"{cause} Nothing was changed. Try again.")
