"""Reads a file that a user named."""

from pathlib import Path

from domain.errors import Invalid


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Invalid("unreadable_file", f"Cannot read {path}: {error.strerror}.") from None
