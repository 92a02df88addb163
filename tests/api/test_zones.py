import io
import zoneinfo
from datetime import UTC, datetime
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from api.web.forms.pace import PACE, Moment
from application.game.verification import read_archive, verify
from domain import zones
from domain.game import pace
from domain.game.pace import Pace
from domain.log.archive import Unsound
from domain.rules.form import FormFaults
from domain.zones import zone_named, zone_names
from tests.support.sample_games import FOUR
from tests.support.scripts import RULES

DAILY = {"schedule": ["daily"], "time": ["18:00"]}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("europe/london", "Europe/London"),
        ("America/New York", "America/New_York"),
        ("AMERICA / argentina / buenos aires ", "America/Argentina/Buenos_Aires"),
        ("utc", "UTC"),
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("posix/Asia/Tokyo", "Asia/Tokyo"),
    ],
)
def test_a_zone_is_stored_under_its_own_name(typed, name):
    assert Pace(daily_at=f"18:00 {typed}").daily_at == f"18:00 {name}"
    assert PACE.read(DAILY | {"zone": [typed]})["daily_at"] == f"18:00 {name}"


@pytest.mark.parametrize(
    "typed", ["localtime", "posixrules", "posix/localtime", "Europe", "zone.tab", "../UTC", "GMT+9"]
)
def test_what_is_not_a_zone_is_refused_beside_its_field(typed):
    with pytest.raises(FormFaults) as refused:
        PACE.read(DAILY | {"zone": [typed]})
    assert refused.value.faults["zone"].startswith(f"'{typed}' is not a zone.")
    with pytest.raises(ValueError, match="is not a zone"):
        Moment("at", "At").read(["2030-01-01T18:00", typed])


def test_a_picker_offers_names_that_are_read_as_they_stand():
    assert {"UTC", "Europe/Amsterdam", "Asia/Kolkata"} <= set(zone_names())
    assert [zone_named(name).key for name in zone_names()] == list(zone_names())


@pytest.mark.parametrize("stored", ["asia/tokyo", "posix/Asia/Tokyo"])
def test_a_log_that_spells_its_zone_as_some_system_did_still_verifies(world, monkeypatch, stored):
    tzif = files("tzdata").joinpath("zoneinfo/Asia/Tokyo").read_bytes()
    with monkeypatch.context() as then:
        then.setattr(pace, "zone_named", lambda key: ZoneInfo.from_file(io.BytesIO(tzif), key))
        game = world.create(FOUR, daily_at=f"18:00 {stored}")
        game.close()
        export = game.get("/export")
    assert f"18:00 {stored}" in str(export)
    assert verify(read_archive(export), RULES).checked
    assert game.get("/export")["events"] == export["events"]


def _rules_of(name):
    return files("tzdata").joinpath(f"zoneinfo/{name}").read_bytes()


def test_the_systems_own_file_for_a_zone_is_not_read(tmp_path):
    (tmp_path / "America").mkdir()
    (tmp_path / "America/Vancouver").write_bytes(_rules_of("America/Los_Angeles"))
    zoneinfo.reset_tzpath([tmp_path])
    ZoneInfo.clear_cache()
    zones._zone.cache_clear()
    try:
        due = Pace(daily_at="18:00 America/Vancouver").deadline(
            datetime(2027, 1, 15, 12, tzinfo=UTC), None
        )
    finally:
        zoneinfo.reset_tzpath()
    assert due == datetime(2027, 1, 16, 1, tzinfo=UTC)


def test_a_log_made_under_a_zones_earlier_rules_verifies_with_a_note(world, monkeypatch):
    def verified(rules):
        with monkeypatch.context() as then:
            tzif = _rules_of(rules)
            then.setattr(pace, "zone_named", lambda key: ZoneInfo.from_file(io.BytesIO(tzif), key))
            game = world.create(FOUR, daily_at="18:00 America/Vancouver")
            game.close()
            game.rule(type="void_phase", phase="round-1")
        return " ".join(verify(read_archive(game.get("/export")), RULES).cautions)

    assert "time zone" not in verified("America/Vancouver")
    assert "today's rules for its time zone" in verified("America/Los_Angeles")
    with pytest.raises(Unsound, match="deadline is recorded as"):
        verified("Asia/Tokyo")
