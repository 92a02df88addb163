"""Connections that wait: streams, which a thread keeps reading, and uploads that have stalled."""

import re
import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from bench.load import PATIENCE_SECONDS

_AT_A_TIME = 100
_ID = re.compile(rb"\nid: (\w+)\n")


@dataclass
class Stream:
    received: bytes = b""
    last_event_at: float = 0
    has_ended: bool = False

    @property
    def etag(self) -> str | None:
        found = _ID.findall(self.received)
        return f'"{found[-1].decode()}"' if found else None


@contextmanager
def following(port: int, requests: Sequence[bytes]) -> Iterator[list[Stream]]:
    """Fails if the server refuses or ends any of them."""
    streams, done = list[Stream](), threading.Event()
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        lines = stack.enter_context(ExitStack())
        reader = threading.Thread(target=_read, args=(selector, done))
        reader.start()
        stack.callback(reader.join)
        stack.callback(done.set)
        for number, request in enumerate(requests, 1):
            streams.append(Stream())
            line = lines.enter_context(socket.create_connection(("127.0.0.1", port)))
            selector.register(line, selectors.EVENT_READ, (line, streams[-1]))
            line.sendall(request)
            if number % _AT_A_TIME == 0 or number == len(requests):
                until(lambda: all(each.etag for each in streams[-_AT_A_TIME:]), "streams to open")
        yield streams
        if any(each.has_ended for each in streams):
            raise RuntimeError("The server ended a stream")


@contextmanager
def stalled(port: int, requests: Sequence[bytes]) -> Iterator[None]:
    """Each lacks its last byte. Fails if the server answers or drops any of them."""
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        for request in requests:
            line = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            line.sendall(request[:-1])
            selector.register(line, selectors.EVENT_READ)
        yield
        if selector.select(0):
            raise RuntimeError("A stalled upload was ended: the run took too long, or room ran out")


def until(condition: Callable[[], bool], what: str) -> None:
    latest = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > latest:
            raise TimeoutError(f"Waited too long for {what}")
        time.sleep(0.02)


def _read(selector: selectors.BaseSelector, done: threading.Event) -> None:
    while not done.is_set():
        for key, _ in selector.select(0.05):
            line, stream = key.data
            more = line.recv(1 << 16)
            stream.received += more
            if b"data:" in more:
                stream.last_event_at = time.perf_counter()
            if not more or more.endswith(b"\r\n0\r\n\r\n") or more == b"0\r\n\r\n":
                stream.has_ended = True
                selector.unregister(line)
