import socket
import ssl
from datetime import timedelta
from pathlib import Path

import httpx
import pytest

from infrastructure.checks import address, clock, probe
from infrastructure.checks.doctor import Doctor
from infrastructure.checks.probe import FORGED, Arrival, Certificate, Reply
from infrastructure.settings import Settings
from infrastructure.storage import schema
from infrastructure.storage.database import Database
from infrastructure.system import SystemClock
from tests.support.sample_games import FOUR
from tests.support.world import FakeClock

URL = "https://games.example.org"
NOW, DAY = FakeClock().now(), timedelta(days=1)
VISITOR = "203.0.113.9"
ARRIVAL = Arrival(
    forwarded_for=[VISITOR], client=VISITOR, scheme="https", host="games.example.org", proxies=1
)
sqlite_only = pytest.mark.databases("sqlite")


def told(finding):
    assert finding.advice or finding.status in ("ok", "skipped")
    return f"{finding.status}: {finding.found} {finding.advice}"


def examined(doctor):
    return {each.check: told(each) for each in doctor.examine()}


def test_the_last_backup_must_be_recent_and_whole(new_world, database_kind):
    world = new_world(daily_backups="on")
    found = examined(world.dealer.doctor)
    # The tests' cluster runs with fsync off.
    expected = {"sqlite": "ok", "postgresql": "warning: PostgreSQL does not wait for its disk"}
    assert found["database"].startswith(expected[database_kind])
    assert found["address"].startswith("warning: None is set")
    assert found["backup"].startswith("failed: No backup")
    world.tick()
    assert examined(world.dealer.doctor)["backup"].startswith(
        "ok: The newest was taken on 1 January 2030"
    )
    world.clock.advance(26 * 60 * 60)
    assert examined(world.dealer.doctor)["backup"].startswith("failed: No backup")
    world.dealer.backups.take_now().path.write_bytes(b"")
    assert "cannot be read back" in examined(world.dealer.doctor)["backup"]


def test_it_neither_makes_nor_migrates_a_database(new_database, tmp_path):
    url = new_database(blank=True)
    doctor = Doctor(Settings(database=url, backups=tmp_path / "backups"), SystemClock())
    assert "has not been made" in examined(doctor)["database"]
    assert list(tmp_path.iterdir()) == []
    database = Database(url)
    with database.atomic() as connection:
        schema.upgrade(connection, ["games"])
    database.close()
    files = {each: each.read_bytes() for each in tmp_path.iterdir()}
    assert "by an older Dealer" in examined(doctor)["database"]
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == files
    assert schema.stored_revisions(database) == {"games"}
    with database.atomic() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    database.close()
    assert "by a newer Dealer" in examined(doctor)["database"]


@sqlite_only
@pytest.mark.parametrize("start", [0, -4096])
def test_a_damaged_file_is_found(new_database, start):
    url = new_database()
    with Path(url.removeprefix("sqlite:///")).open("r+b") as file:
        file.seek(start, 2 if start else 0)
        file.write(b"x" * 4096)
    found = examined(Doctor(Settings(database=url), SystemClock()))["database"]
    assert found.startswith("failed")
    assert "restore the newest backup" in found


def test_only_the_server_on_this_very_database_answers_the_probe(new_world):
    world, copy = new_world(proxies=1), new_world()
    asked = f"{probe.PATH}?database={probe.fingerprint(world.dealer.database)}"
    headers = {"X-Forwarded-For": f"{FORGED}, {VISITOR}", "X-Forwarded-Proto": "https"}
    answer = world.request("GET", asked, headers=headers | {"Host": "games.example.org"})
    assert Arrival(**answer.json) == ARRIVAL.model_copy(update={"forwarded_for": [FORGED, VISITOR]})
    for server, path in ((copy, asked), (world, probe.PATH), (world, f"{probe.PATH}?database=é")):
        assert server.request("GET", path).status_code == 404


@pytest.mark.parametrize(
    ("status", "arrival", "days_left", "expected"),
    [
        (200, ARRIVAL, 40, "ok: "),
        (200, ARRIVAL, 5, "should have been renewed"),
        (200, ARRIVAL, None, "without HTTPS"),
        (200, None, 40, "not this Dealer"),
        (502, None, 40, "Dealer does not answer behind it"),
        (308, None, None, "on to another address"),
    ],
)
def test_what_the_address_answers(status, arrival, days_left, expected):
    valid = days_left and Certificate(NOW - (90 - days_left) * DAY, NOW + days_left * DAY)
    assert expected in told(address.check_address(URL, Reply(status, arrival, valid, None), NOW))


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        (socket.gaierror(), "leads nowhere"),
        (ssl.SSLError(), "no certificate that a browser trusts"),
        (ConnectionRefusedError(), "Nothing answers"),
    ],
)
def test_why_the_address_does_not_answer(cause, expected):
    error = httpx.ConnectError("")
    error.__cause__ = cause
    assert expected in told(address.unreachable(URL, error))


@sqlite_only
@pytest.mark.parametrize("url", ["games.example.org", "https://a:b"])
def test_an_address_that_is_none_is_named(new_database, url):
    doctor = Doctor(Settings(database=new_database(), public_url=url), SystemClock())
    assert "is not a web address" in examined(doctor)["address"]


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ({}, "ok: "),
        ({"forwarded_for": [FORGED, VISITOR]}, "ok: "),
        ({"proxies": 0, "client": "10.0.0.1"}, "--proxies to 1"),
        ({"forwarded_for": [VISITOR, "10.0.0.1"]}, "--proxies to 2"),
        ({"forwarded_for": [FORGED, VISITOR], "proxies": 2, "client": FORGED}, "pose as any"),
        ({"forwarded_for": [FORGED], "client": FORGED}, "header X-Forwarded-For"),
        ({"scheme": "http"}, "header X-Forwarded-Proto"),
        ({"host": "127.0.0.1:8000"}, "header Host"),
    ],
)
def test_what_the_proxy_sends(seen, expected):
    assert expected in told(address.check_proxy(URL, ARRIVAL.model_copy(update=seen)))


@pytest.mark.parametrize(
    ("date", "is_independent", "synchronised", "expected"),
    [
        ("12:00:01", True, None, f"ok: It reads 12:00:00 UTC, which agrees with the time at {URL}"),
        ("12:00:01", False, True, "a time service keeps it right"),
        ("12:00:01", False, False, "warning"),
        ("12:00:01", False, None, "skipped"),
        ("11:57:00", True, True, "failed: It reads 12:00:00 UTC, 3 minutes ahead of the time at"),
    ],
)
def test_the_clock_is_right_only_by_another(date, is_independent, synchronised, expected):
    compared = clock.with_site(URL, f"Tue, 01 Jan 2030 {date} GMT", NOW, is_independent)
    assert expected in told(clock.check_clock(NOW, compared, synchronised))


def test_a_clock_that_has_gone_back_or_differs_from_the_databases_fails(world, database_kind):
    world.create(FOUR)
    world.clock.advance(-3 * 60 * 60)
    expected = {"sqlite": "3 hours behind the newest event", "postgresql": "the database's clock"}
    found = examined(world.dealer.doctor)["clock"]
    assert found.startswith("failed")
    assert expected[database_kind] in found
