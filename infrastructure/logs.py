"""Structured logs that cannot carry a secret: only listed fields, and no exception's message."""

import json
import logging
import sys
import traceback
from contextlib import suppress

import structlog
from structlog.typing import EventDict, WrappedLogger

ALLOWED = frozenset(
    {
        *("event", "level", "timestamp", "request_id", "method", "route", "status", "ms", "role"),
        *("code", "game", "season", "task", "webhook", "attempt", "error", "frames"),
        *("match", "source", "why", "backup"),
    }
)

_encode = json.JSONEncoder(default=repr).encode


def configure_logs(log_format: str, *, for_good: bool = False) -> None:
    """`for_good` makes each line cheaper, and any later change to the configuration void."""
    readable = log_format == "console" or (log_format == "auto" and sys.stderr.isatty())
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            _frames_without_values,
            _allowed_fields,
            structlog.dev.ConsoleRenderer() if readable else _as_json,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=_StandardError,
        cache_logger_on_first_use=for_good,
    )


class _StandardError:
    def __init__(self, *_: object) -> None:
        pass

    def write(self, line: str) -> None:
        # A log on a full disk must not fail the request, or end the timer, that it tells of.
        with suppress(OSError):
            sys.stderr.write(f"{line}\n")
            sys.stderr.flush()

    debug = info = warning = error = critical = exception = write


def _frames_without_values(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """The messages of pydantic's and SQLAlchemy's errors quote their input, such as a move."""
    given = event.get("exc_info")
    error = sys.exception() if given is True else given
    if isinstance(error, BaseException):
        event["error"] = type(error).__name__
        frames = traceback.extract_tb(error.__traceback__)
        event["frames"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    return event


def _allowed_fields(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    return {key: value for key, value in event.items() if key in ALLOWED}


def _as_json(_: WrappedLogger, __: str, event: EventDict) -> str:
    """structlog's own renderer makes a new encoder for every line."""
    return _encode(event)
