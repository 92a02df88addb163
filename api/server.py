"""Serves the application with Granian."""

import functools
import socket

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from api.http.app import create_app
from api.wiring import Dealer
from domain.errors import Conflict
from infrastructure.logs import configure_logs
from infrastructure.settings import Settings
from infrastructure.ticker import Ticker


def check_port(settings: Settings) -> None:
    """Granian shares a port with whatever holds it, and two servers would split the requests."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        place = f"{settings.host}:{settings.port}"
        reason = (error.strerror or "").partition(" (")[0]
        detail = f"Cannot listen on {place}: {reason}. Choose another with --host or --port."
        raise Conflict("cannot_listen", detail) from None


def serve(settings: Settings) -> None:
    """The database must have been migrated. Returns when the server is told to stop."""
    Granian(
        "dealer",
        address=settings.host,
        port=settings.port,
        interface=Interfaces.WSGI,
        workers=settings.workers,
        blocking_threads=settings.threads,
        log_level=LogLevels.warning,
        respawn_failed_workers=True,
        websockets=False,
    ).serve(target_loader=functools.partial(_start_worker, settings), wrap_loader=False)


def _start_worker(settings: Settings) -> Flask:
    configure_logs(settings.log_format)
    dealer = Dealer(settings)
    for task in dealer.tasks:
        Ticker(task).start()
    return create_app(dealer)
