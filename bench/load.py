"""A load generator on bare sockets, light enough to share the server's cores."""

import json
import re
import selectors
import socket
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

PATIENCE_SECONDS = 30
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Run:
    per_second: float
    median_ms: float


@dataclass
class _Exchange:
    began: float
    received: bytes = b""


def encoded(method: str, path: str, token: str | None = None, body: object = None) -> bytes:
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1"]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += [f"Content-Length: {len(content)}"] if content else []
    return "\r\n".join([*lines, "", ""]).encode() + content


def send(port: int, requests: Sequence[bytes], connections: int = 1) -> Run:
    """Each connection sends the next request once it has an answer, which must be a success."""
    waiting, times = list(reversed(requests)), list[float]()
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        address = ("127.0.0.1", port)
        lines = [stack.enter_context(socket.create_connection(address)) for _ in range(connections)]
        began = time.perf_counter()
        for line in lines[: len(waiting)]:
            selector.register(line, selectors.EVENT_READ, (line, _Exchange(time.perf_counter())))
            line.sendall(waiting.pop())
        while len(times) < len(requests):
            if not (ready := selector.select(PATIENCE_SECONDS)):
                raise TimeoutError("The server has stopped answering")
            for key, _ in ready:
                line, exchange = key.data
                if _completes(exchange, line.recv(1 << 16)):
                    now = time.perf_counter()
                    times.append(now - exchange.began)
                    exchange.began, exchange.received = now, b""
                    if waiting:
                        line.sendall(waiting.pop())
        return Run(len(times) / (time.perf_counter() - began), statistics.median(times) * 1000)


def _completes(exchange: _Exchange, more: bytes) -> bool:
    if not more:
        raise ConnectionError("The server hung up")
    exchange.received += more
    head, _, body = exchange.received.partition(b"\r\n\r\n")
    length = _LENGTH.search(head)
    if length is None or len(body) < int(length[1]):
        return False
    if not head.startswith(b"HTTP/1.1 2"):
        raise RuntimeError(f"The server refused a request: {exchange.received.decode()}")
    return True
