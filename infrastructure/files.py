"""Reads a file that a user named."""

import os.path
from pathlib import Path

from domain.errors import Invalid


def expanded(path: Path) -> Path:
    """With `~` as the home folder, which no shell makes it inside a URL, a quote or a setting.

    A file that is there under the name as it stands is the one that is meant.
    """
    # Path's own methods raise for a user who is unknown, or a name that cannot be a file's.
    return path if os.path.exists(path) else Path(os.path.expanduser(path))  # noqa: PTH110, PTH111


def read_file(path: Path) -> bytes:
    try:
        return expanded(path).read_bytes()
    except OSError as error:
        raise Invalid("unreadable_file", f"Cannot read {path}: {error.strerror}.") from None
