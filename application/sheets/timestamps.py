"""Reads the times that forms and spreadsheets write."""

import re
from datetime import UTC, datetime, timedelta

from domain.names import fold

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_EXCEL_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_UNIX = re.compile(r"\d{10}(?:\.\d+)?")
_CLOCK = re.compile(
    r"t?(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?([a-z]{1,5})? ?"
    r"(?:([+-])(\d{1,2}):?(\d\d)?)?$"
)
_ZONES = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONES |= {"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "aest": 10, "aedt": 11}


def moment(text: str, *, day_first: bool) -> datetime | None:
    """None if it is not a time. `day_first` settles dates such as 1/2/2030."""
    text = fold(text[:80])
    if _SERIAL.fullmatch(text):
        return _EXCEL_DAY_ZERO + timedelta(days=float(text.replace(",", ".")))
    if _UNIX.fullmatch(text):
        return datetime.fromtimestamp(float(text), UTC)
    clock = _CLOCK.search(text)
    date = text[: clock.start()] if clock else text
    try:
        day = _EXCEL_DAY_ZERO if clock and not date else _day(date, day_first)
        return day + (_time_of_day(clock) if clock else timedelta())
    except (ValueError, OverflowError):
        return None


def is_date_and_time(text: str) -> bool:
    clock = _CLOCK.search(fold(text[:80]))
    return bool(clock and clock.start()) and any(moment(text, day_first=f) for f in (True, False))


def _day(text: str, day_first: bool) -> datetime:
    numbers = re.findall(r"\d+", text)
    if named := re.search(_MONTHS, text):
        day, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
        month = str(_MONTHS.split("|").index(named[0]) + 1)
    elif numbers and len(numbers[0]) == 4:
        year, month, day = numbers
    elif day_first or "." in text:
        day, month, year = numbers
    else:
        month, day, year = numbers
    return datetime(int(year) + (2000 if len(year) <= 2 else 0), int(month), int(day), tzinfo=UTC)


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second, half, zone, sign, zone_hours, zone_minutes = clock.groups("")
    if int(hour) > 24 or int(minute) > 59:
        raise ValueError(clock[0])
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    seconds = float(second.replace(",", ".") or 0)
    local = timedelta(hours=hours - _ZONES.get(zone, 0), minutes=int(minute), seconds=seconds)
    return local + offset if sign == "-" else local - offset
