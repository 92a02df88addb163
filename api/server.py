"""Serves the application with Granian."""

import functools
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

import structlog
from a2wsgi.asgi_typing import ASGIApp
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from api.cli.terminal import say
from api.front.app import Front
from api.front.idle import close_idle
from api.front.lifetime import with_lifetime
from api.http.app import create_app
from api.listening import address_of
from api.wiring import Dealer
from infrastructure.logs import configure_logs
from infrastructure.metrics import shared_by_workers
from infrastructure.settings import Settings
from infrastructure.ticker import Task, Ticker

SECONDS_TO_FINISH = 30
"""How long a worker has, once told to stop, before it is killed."""
SECONDS_FOR_HEAD = 30
"""For a request's line and headers, and so also how long an idle connection is kept."""
HEAD_BYTES = 128 * 1024
_MOST_FILES = 65_536
_OTHER_FILES = 128


def serve(settings: Settings) -> None:
    """The database must have been migrated. Returns when the server is told to stop."""
    sockets = allow_many_files() - _OTHER_FILES
    # Some sockets must be left over, or those past the limit could not be given their 503.
    connections = min(settings.connections, sockets * 3 // 4)
    if connections < settings.connections:
        say(f"This system lets each worker serve only {connections:,} connections at once.")
    with shared_by_workers() if settings.workers > 1 else nullcontext():
        run_workers(
            settings,
            functools.partial(_start_worker, settings, connections, sockets),
            interface=Interfaces.ASGI,
            backlog=4096,
            backpressure=sockets,
            # With HTTP/2 allowed, Granian would wait for ever for a connection's first bytes.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(SECONDS_FOR_HEAD * 1000, max_buffer_size=HEAD_BYTES),
        )


def run_workers(settings: Settings, start: Callable[[], object], **how: Any) -> None:
    Granian(
        "dealer",
        address=address_of(settings),
        port=settings.port,
        workers=settings.workers,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        websockets=False,
        **how,
    ).serve(target_loader=functools.partial(_load, start), wrap_loader=False)


def allow_many_files() -> int:
    """Many systems start a process with room for 1,024 or fewer, and let it ask for more."""
    if sys.platform == "win32":
        return _MOST_FILES
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS says that there is no limit, and then refuses what passes its own.
    for wanted in (_MOST_FILES, most, 10_240):
        if allowed < wanted <= _MOST_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return wanted
    return min(allowed, _MOST_FILES) if allowed > 0 else _MOST_FILES


def _load(start: Callable[[], object]) -> Any:
    # Until Granian sets its own, a forked worker has its parent's handler, which would not stop it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    application = start()
    # What has been loaded stays for good, and the collector need not walk it again and again.
    gc.freeze()
    return application


def _start_worker(settings: Settings, connections: int, sockets: int) -> ASGIApp:
    configure_logs(settings.log_format, for_good=True)
    dealer = Dealer(settings)
    for skipped in dealer.rules.skipped:
        structlog.get_logger().error("plugin_skipped", **skipped._asdict())
    app = create_app(dealer)
    dealer.downtime.start_watching()
    in_turn = dealer.database.is_sqlite
    front = Front(app, threads=settings.threads, connections=connections, in_turn=in_turn)
    sweep = functools.partial(close_idle, settings.port, sockets, front)
    tasks = [*dealer.tasks, Task("idle-connections", sweep, every_seconds=0.5)]
    tickers = [Ticker(app.extensions["metrics"].watching(task)) for task in tasks]
    for ticker in tickers:
        ticker.start()

    def finish() -> None:
        dealer.messages.deferring.finish()
        for ticker in tickers:
            ticker.stop()
        dealer.database.close()

    return with_lifetime(front, finish)


def _stop_when_orphaned() -> None:
    """A worker that outlived a killed server would keep the port from the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
