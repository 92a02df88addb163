"""Where a server listens, and with how many workers."""

import socket
import sys

from domain.errors import Conflict
from infrastructure.settings import Settings


def address_of(settings: Settings) -> str:
    """Granian takes no names. Of a name's addresses, more clients can reach an IPv4 one."""
    try:
        found = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        detail = f"Cannot listen on {settings.host}: no address has that name. Check --host."
        raise Conflict("cannot_listen", detail) from None
    *_, place = min(found, key=lambda each: each[0] != socket.AF_INET)
    return str(place[0])


def check_port(settings: Settings) -> None:
    """Granian shares a port with whatever holds it, and two servers would split the requests."""
    address = address_of(settings)
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, settings.port), family=family).close()
    except OSError as error:
        place = f"{settings.host}:{settings.port}"
        reason = (error.strerror or "").partition(" (")[0]
        detail = f"Cannot listen on {place}: {reason}. Choose another with --host or --port."
        raise Conflict("cannot_listen", detail) from None


def fewer_workers(settings: Settings) -> str | None:
    """Why the server will not have the workers that were asked for, if it will not."""
    if sys.platform == "win32" and settings.workers > 1:
        return f"Windows allows one worker, so Dealer starts one and not {settings.workers}."
    return None
