"""Writing to the terminal. Users' text is never read as markup."""

import sys

from rich.console import Console

_WIDTH_IN_A_PIPE = 160


def console() -> Console:
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    return Console(markup=False, emoji=False, highlight=False, width=width)


def say(text: str = "") -> None:
    """Unwrapped, so that a link or a command can be copied."""
    print(_printable(text, sys.stdout.encoding), flush=True)


def complain(text: str) -> None:
    print(_printable(text, sys.stderr.encoding), file=sys.stderr, flush=True)


def _printable(text: str, encoding: str | None) -> str:
    return text.encode(encoding or "utf-8", "replace").decode(encoding or "utf-8")
