from datetime import datetime, timedelta

import pytest
from pydantic import ValidationError

from domain.game.pace import Pace

at = datetime.fromisoformat


def deadlines(daily_at, opened, count):
    pace, found = Pace(daily_at=daily_at), [at(opened)]
    for _ in range(count):
        found.append(pace.deadline(found[-1], None))
    return [f"{each:%m-%d %H:%M}" for each in found[1:]]


def test_a_daily_time_keeps_to_the_wall_clock_when_it_goes_forward():
    found = deadlines("18:00 America/New_York", "2030-03-08T23:00Z", 3)
    assert found == ["03-09 23:00", "03-10 22:00", "03-11 22:00"]


def test_a_daily_time_keeps_to_the_wall_clock_when_it_goes_back():
    found = deadlines("18:00 America/New_York", "2030-11-01T22:00Z", 3)
    assert found == ["11-02 22:00", "11-03 23:00", "11-04 23:00"]


def test_a_time_that_the_clocks_skip_falls_an_hour_later_on_that_day():
    found = deadlines("02:30 America/New_York", "2030-03-09T07:30Z", 2)
    assert found == ["03-10 07:30", "03-11 06:30"]


def test_a_time_that_the_clocks_repeat_falls_once():
    found = deadlines("01:30 America/New_York", "2030-11-02T05:30Z", 2)
    assert found == ["11-03 05:30", "11-04 06:30"]


def test_a_southern_zone_changes_by_its_own_half_hour():
    found = deadlines("18:00 Australia/Lord_Howe", "2030-10-04T07:30Z", 2)
    assert found == ["10-05 07:30", "10-06 07:00"]


def test_a_phase_that_opens_within_six_hours_of_the_time_runs_to_the_next_day():
    assert deadlines("18:00 Asia/Tokyo", "2030-01-01T03:00:00Z", 1) == ["01-01 09:00"]
    assert deadlines("18:00 Asia/Tokyo", "2030-01-01T03:00:01Z", 1) == ["01-02 09:00"]


def test_the_hosts_length_comes_before_the_matchs_own_and_that_before_a_day():
    opened = at("2030-01-01T00:00Z")
    assert Pace(phase_seconds=60).deadline(opened, 300) - opened == timedelta(seconds=60)
    assert Pace().deadline(opened, 300) - opened == timedelta(seconds=300)
    assert Pace().deadline(opened, None) - opened == timedelta(days=1)


@pytest.mark.parametrize(
    ("daily_at", "why"),
    [
        ("18:00", "needs its zone"),
        ("18:00 Tokyo", "is not a zone"),
        ("18:00 Asia", "is not a zone"),
        ("18:00 localtime", "is not a zone"),
        ("18:00 +09:00", "is not a zone"),
        ("18:00 Asia/\0", "is not a zone"),
        ("24:00 UTC", "24-hour time"),
        ("6pm UTC", "24-hour time"),
        ("", "24-hour time"),
    ],
)
def test_a_daily_time_that_is_not_clear_is_refused(daily_at, why):
    with pytest.raises(ValidationError, match=why):
        Pace(daily_at=daily_at)


def test_a_pace_has_one_schedule():
    with pytest.raises(ValidationError, match="not both"):
        Pace(daily_at="18:00 UTC", phase_seconds=60)


def test_the_next_reminder_is_the_earliest_still_to_come():
    pace, deadline = Pace(remind_seconds=(600, 3600)), at("2030-01-01T12:00Z")
    assert pace.next_reminder(deadline, at("2030-01-01T10:00Z")) == at("2030-01-01T11:00Z")
    assert pace.next_reminder(deadline, at("2030-01-01T11:00Z")) == at("2030-01-01T11:50Z")
    assert pace.next_reminder(deadline, at("2030-01-01T11:50Z")) is None
