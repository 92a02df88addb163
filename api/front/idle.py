"""Closes connections that have no request, when they crowd out those that have. Only on Linux.

Granian shows them to nobody, and once they hold all its sockets it accepts no more.
"""

import os
import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from api.front.app import Front

_MOST_IDLE = 8192
_FILES = "/proc/self/fd"
_SILENCES = struct.Struct("44xI4xI")
"""In `tcp_info`: the milliseconds since data was last sent, and last received."""
_LEAST_SILENCE_MS = 500


def close_idle(port: int, sockets: int, front: Front) -> None:
    """The longest silent go first. An unread answer would also keep a worker from stopping."""
    busy = front.busy_ports
    allowed = 0 if front.is_stopping else min(sockets - len(busy), _MOST_IDLE)
    files = os.listdir(_FILES) if os.path.isdir(_FILES) else []  # noqa: PTH112, PTH208
    if (idle := len(files) - len(busy)) < allowed:
        return

    def silence_of(number: int) -> int:
        with suppress(OSError), _borrowed(number) as found:
            is_ours = found.proto == socket.IPPROTO_TCP and found.getsockname()[1] == port
            if is_ours and found.getpeername()[1] not in busy:
                info = found.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _SILENCES.size)
                return int(min(_SILENCES.unpack(info)))
        return 0

    for number in sorted(map(int, files), key=silence_of, reverse=True)[
        : max(idle - allowed // 2, 0)
    ]:
        if silence_of(number) >= _LEAST_SILENCE_MS:
            with suppress(OSError), _borrowed(number) as found:
                found.shutdown(socket.SHUT_RDWR)


@contextmanager
def _borrowed(number: int) -> Iterator[socket.socket]:
    """Not a duplicate: closing one of a database's file would give up SQLite's locks."""
    found = socket.socket(fileno=number)
    try:
        yield found
    finally:
        found.detach()
