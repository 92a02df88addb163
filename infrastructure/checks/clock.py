"""Checks the clock against all that is at hand, and says what that was."""

import ctypes
import sys
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import sqlalchemy as sa

from application.ports import Clock
from domain.log.record import Record
from domain.prose import counted, listing
from infrastructure.checks.finding import Check, Finding
from infrastructure.storage.database import Database
from infrastructure.storage.tables import events

CLOCK = Check("clock", "The clock")

_TOLERANCE = timedelta(seconds=5)
_SET_IT = (
    "Deadlines follow this clock. Have the computer set its time automatically: "
    "on a Linux server, `sudo timedatectl set-ntp true`."
)
_TIME_ERROR = 5
_TIMEX_BYTES = 512
"""More than the kernel's `struct timex` takes."""


@dataclass(frozen=True)
class Comparison:
    source: str
    ahead: timedelta
    """How far our clock is ahead of it."""
    is_independent: bool = False
    """False of a source that may well be this same clock."""


def with_database(database: Database, clock: Clock) -> list[Comparison]:
    found = []
    with database.snapshot() as connection:
        if not database.is_sqlite:
            theirs = connection.execute(sa.select(sa.func.clock_timestamp())).scalar_one()
            found.append(Comparison("the database's clock", clock.now() - theirs))
        newest = connection.scalar(sa.select(events.c.state).order_by(events.c.id.desc()).limit(1))
    with suppress(ValueError, KeyError, TypeError):
        at = datetime.fromisoformat(Record.model_validate_json(newest).data["timestamp"])
        # An event tells only of a clock that has gone back since.
        found.append(Comparison("the newest event in any game", min(clock.now() - at, timedelta())))
    return found


def with_site(url: str, date: str | None, now: datetime, is_independent: bool) -> list[Comparison]:
    try:
        theirs = parsedate_to_datetime(date or "")
    except ValueError:
        return []
    ahead = now - theirs.replace(tzinfo=theirs.tzinfo or UTC)
    return [Comparison(f"the time at {url}", ahead, is_independent)]


def is_synchronised() -> bool | None:
    """Whether Linux says that a time service keeps the clock. None where it cannot be asked."""
    if sys.platform != "linux":
        return None
    # With every field zero, the call only reads.
    state: int = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES))
    return None if state < 0 else state != _TIME_ERROR


def check_clock(now: datetime, compared: list[Comparison], synchronised: bool | None) -> Finding:
    found = f"It reads {now.astimezone(UTC):%H:%M:%S} UTC"
    for each in compared:
        if abs(each.ahead) > _TOLERANCE:
            way = "ahead of" if each.ahead > timedelta() else "behind"
            return CLOCK.failed(f"{found}, {_span(each.ahead)} {way} {each.source}.", _SET_IT)
    if compared:
        found += f", which agrees with {listing([each.source for each in compared])}"
    if synchronised:
        return CLOCK.ok(f"{found}. The system says that a time service keeps it right.")
    if any(each.is_independent for each in compared):
        return CLOCK.ok(f"{found}.")
    if synchronised is False:
        return CLOCK.warning(f"{found}. The system says that no time service keeps it.", _SET_IT)
    advice = "Compare it with your phone, or use `dealer doctor --time-from` with a site's address."
    return CLOCK.skipped(f"{found}. It was compared with no clock known to be another's.", advice)


def _span(gap: timedelta) -> str:
    seconds = abs(gap.total_seconds())
    units = (("day", 86400), ("hour", 3600), ("minute", 60))
    unit, length = next((each for each in units if seconds >= 2 * each[1]), ("second", 1))
    return counted(round(seconds / length), unit)
