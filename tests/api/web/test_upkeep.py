"""The administrator's pages of checks and backups."""

import threading
import time
from contextlib import closing

import pytest

from api.web.accounts import upkeep
from infrastructure.storage import backups
from infrastructure.storage.database import Database
from tests.support.form_browser import FormBrowser
from tests.support.sample_games import FOUR
from tests.support.world import no_answer


def test_a_backup_is_taken_sent_in_pieces_and_restored(world, new_database, tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep, "_PIECE_BYTES", 4096)
    game = world.create(FOUR)
    page = FormBrowser.hosting(world).follow("Backups").press("Take a backup now")
    assert "Taken by you" in page.text
    link = page.page.find(".//li/a").get("href")
    with page.client.get(link) as answer:
        pieces = list(answer.response)
    assert {len(piece) for piece in pieces} == {4096}
    assert answer.headers["Cache-Control"] == "no-store"
    assert answer.content_length == sum(map(len, pieces))

    (tmp_path / "saved").write_bytes(b"".join(pieces))
    before, world.database_url = game.view(), new_database(blank=True)
    with closing(Database(world.database_url)) as target:
        backups.restore(tmp_path / "saved", target)
    world.new_host("Jo")
    assert FormBrowser.hosting(world, link, "Jo").status == 403
    world.restart()
    assert game.view() == before


@pytest.mark.parametrize("name", ["", ".lock", "../dealer-0.db", "\0"])
def test_no_other_file_is_sent(world, name):
    world.dealer.backups.take_now()
    browser = FormBrowser.hosting(world)
    assert browser.client.get("/hosts/backups/file", query_string={"name": name}).status_code == 404


def test_a_backup_that_fails_says_what_to_do(world):
    world.dealer.backups.path.touch()
    page = FormBrowser.hosting(world, "/hosts/backups").press("Take a backup now")
    assert page.status == 409
    assert "set DEALER_BACKUPS" in page.text


def test_the_checks_page_is_answered_while_its_probe_waits(new_world):
    world, answered = new_world(public_url="https://games.example.org"), threading.Event()
    world.dealer.doctor.probe = lambda *_: answered.wait(60) and no_answer()
    page = FormBrowser.hosting(world).follow("Server checks")
    assert "Checking" in page.text
    answered.set()
    while "Refresh" in page.response.headers:
        time.sleep(0.01)
        page.reload()
    assert "Nothing answers at https://games.example.org" in page.text
    assert len(page.page.findall(".//section")) == 5
