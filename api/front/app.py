"""The ASGI application: admits a request, waits for its body, and has Flask answer it."""

import asyncio
import io
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

import structlog
from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from a2wsgi.wsgi import build_environ

from api.front import handover, transfers
from api.front.answers import Answer
from api.front.lanes import Lane
from api.front.refusals import TurnedAway, busy
from api.front.streams import OpenStreams
from api.http.bodies import most_bytes_at

READY_SECONDS = 2
LAST_BODIES_SECONDS = 5
_READINESS = "/readyz"
_URGENT = ("/healthz", "/v1/discord/interactions")
"""These are answered whatever holds the database."""


class Front:
    def __init__(
        self, application: WSGIApplication, *, threads: int, connections: int, in_turn: bool
    ) -> None:
        self._application = application
        self._reads = Lane("read", threads, in_turn=in_turn)
        self._commands = Lane("command", threads, in_turn=in_turn)
        self._urgent = Lane("urgent", threads, in_turn=False)
        self._uploads = transfers.Transfers(transfers.UPLOAD_BYTES)
        self._downloads = transfers.Transfers(transfers.DOWNLOAD_BYTES)
        # Streams stay for hours, and must leave room for moves.
        self._streams = OpenStreams(connections * 3 // 4)
        self._room = connections
        self.is_stopping = False
        self.busy_ports = Counter[int]()
        """The clients' ports of the requests being served."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        assert scope["type"] == "http"
        port = int((scope.get("client") or ("", 0))[1])
        self.busy_ports[port] += 1
        self._room -= 1
        try:
            if self._room < 0 and not (
                self._uploads.drop_stalest() or self._downloads.drop_stalest()
            ):
                raise busy("The server has as many connections as it can take.")
            await self._serve(scope, receive, send)
        except TurnedAway as refusal:
            await refusal.answer(scope["method"], send)
        except Exception:
            # Granian would log the error's message, which may quote a move.
            structlog.get_logger().exception("request_failed")
            with suppress(RuntimeError):  # An answer has begun.
                failure = TurnedAway(500, "internal_error", "Dealer failed. See the server's log.")
                await failure.answer(scope["method"], send)
        finally:
            self._room += 1
            self.busy_ports[port] -= 1
            if not self.busy_ports[port]:
                del self.busy_ports[port]

    def stop_waiting(self) -> None:
        """Ends streams, and soon any unfinished body, lest they keep the server from stopping."""
        self.is_stopping = True
        self._streams.end_all()
        for each in (self._uploads, self._downloads):
            asyncio.get_running_loop().call_later(LAST_BODIES_SECONDS, each.drop_all)

    def close(self) -> None:
        for lane in (self._reads, self._commands, self._urgent):
            lane.close()

    async def _serve(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        sender = environ.get("HTTP_AUTHORIZATION") or environ.get("HTTP_COOKIE")
        with self._uploads.holding() as upload:
            most, size = most_bytes_at(scope["path"]), int(environ.get("CONTENT_LENGTH") or 0)
            is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
            if is_chunked or 0 < size <= most:
                enough = most + 1 if is_chunked else size
                environ["wsgi.input"] = await self._uploads.take_in(upload, receive, enough)
                # Flask refuses one that is too long, unread, in the words of the API or of a page.
                environ["CONTENT_LENGTH"] = str(upload.size)
            answer, lane = Answer(self._application, environ), self._lane_for(scope)
            begun = lane.run(answer.begin, answer.settle, sender)
            body = await (_in_time(begun) if scope["path"] == _READINESS else begun)
        follow = environ.get(handover.KEY)
        if follow and answer.status == 200 and scope["method"] == "GET":
            await self._streams.keep_open(answer.headers, body, follow, receive, send)
        else:
            await self._send(
                answer, body, lambda: lane.run(answer.more, answer.settle, sender), send
            )

    async def _send(
        self, answer: Answer, body: bytes, more: Callable[[], Awaitable[bytes]], send: Send
    ) -> None:
        try:
            await send(
                {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
            )
            if len(body) <= transfers.SLICE_BYTES:
                await send({"type": "http.response.body", "body": body})
                return
            while answer.has_more:
                await self._downloads.give_out(body, send, has_more=True)
                body = await more()
            await self._downloads.give_out(body, send, has_more=False)
        except TimeoutError:
            pass  # The answer falls short of its length, which tells the client that it was cut.
        finally:
            if answer.has_more:
                answer.close()

    def _lane_for(self, scope: HTTPScope) -> Lane:
        if scope["path"] in _URGENT:
            return self._urgent
        is_read = scope["method"] in ("GET", "HEAD") and scope["path"] != _READINESS
        return self._reads if is_read else self._commands


def _environ(scope: HTTPScope) -> WSGIEnvironment:
    """The adapter takes a query to be ASCII, where WSGI passes any bytes on. It would also add a
    client's `X_Forwarded_For` to a proxy's `X-Forwarded-For`, as if the proxy had said it."""
    query, scope["query_string"] = scope["query_string"], b""
    scope["headers"] = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name or not name.replace(b"_", b"-").startswith(b"x-forwarded-")
    ]
    environ = cast(WSGIEnvironment, build_environ(scope, cast(Any, io.BytesIO())))
    environ["QUERY_STRING"] = query.decode("latin-1")
    return environ


async def _in_time(probe: Awaitable[bytes]) -> bytes:
    """Readiness takes a command's way, so it is held up by whatever holds them up."""
    try:
        return await asyncio.wait_for(probe, READY_SECONDS)
    except TimeoutError:
        detail = f"A command could not be stored within {READY_SECONDS} seconds."
        raise TurnedAway(503, "storage_unavailable", detail) from None
