"""Writing to the terminal. Users' text is never read as markup."""

import io
import sys

from rich.console import Console

_WIDTH_IN_A_PIPE = 160


def console() -> Console:
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    return Console(markup=False, emoji=False, highlight=False, width=width)


def say(text: str = "") -> None:
    """Unwrapped, so that a link or a command can be copied."""
    print(text, flush=True)


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def never_fail_on_a_name() -> None:
    """A redirected stream on Windows cannot encode most emoji."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
