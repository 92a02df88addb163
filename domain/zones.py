"""Time zones by name. Names and rules are those of `tzdata`, since a system's own differ."""

import re
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

_SHOWN = 60
_SYSTEM_COPY = re.compile(r"^(?:posix|right)/")
"""Some systems hold each zone again under these, and a stored pace may name it so."""


def zone_named(text: str) -> ZoneInfo:
    """In any letter case, with spaces for underscores. Its `key` is the name to store."""
    if name := _by_spelling().get(_SYSTEM_COPY.sub("", _spelling(text))):
        return _zone(name)
    shown = "".join(filter(str.isprintable, text[:_SHOWN]))
    raise ValueError(f"'{shown}' is not a zone. Name one such as Europe/London, Asia/Tokyo or UTC.")


@cache
def zone_names() -> tuple[str, ...]:
    """For a picker: UTC, then each country's zones in order, without their former names."""
    rows = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    return ("UTC", *sorted(row.split("\t")[2] for row in rows if not row.startswith("#")))


@cache
def _zone(name: str) -> ZoneInfo:
    """`ZoneInfo(name)` would prefer the system's file, however old."""
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, name)


def _spelling(name: str) -> str:
    return "/".join("_".join(part.split()) for part in name.lower().split("/"))


@cache
def _by_spelling() -> dict[str, str]:
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {_spelling(name): name for name in names}
