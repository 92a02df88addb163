import fcntl
import os
import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest

from domain.errors import Refusal
from infrastructure.storage import backups, schema
from infrastructure.storage.database import Database
from infrastructure.storage.tables import hostings, metadata
from tests.conftest import DATABASES
from tests.support.sample_games import FOUR, FOUR_ROUNDS, MOVE
from tests.support.world import ADMIN


@pytest.fixture
def file(tmp_path):
    return tmp_path / "night 100%?.backup"


def contents(database):
    with database.connect() as connection:
        return {name: set(connection.execute(t.select())) for name, t in metadata.tables.items()}


def restore(file, url):
    with closing(Database(url)) as target:
        backups.restore(file, target)


@pytest.mark.parametrize("target_kind", DATABASES)
def test_a_backup_restores_every_row_to_either_database(
    world, new_database, file, target_kind, monkeypatch
):
    monkeypatch.setattr(backups, "_ROWS_AT_A_TIME", 7)
    finished, game = world.create(FOUR_ROUNDS), world.create(FOUR)
    game.send("Ada", {"stab": "Nobody"})
    world.ok("POST", "/v1/hosts", ADMIN, json={"name": "Zoë"}, headers={"Idempotency-Key": "k"})
    before, report = contents(world.dealer.database), finished.report()
    backups.back_up(world.dealer.database, file)
    game.send("Bo", MOVE)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    world.database_url = new_database(blank=True, kind=target_kind)
    restore(file, world.database_url)
    world.restart()

    assert contents(world.dealer.database) == before
    assert finished.report() == report
    assert game.send("Ada", {"stab": "Nobody"}).status_code == 422
    assert game.send("Ada", MOVE).status_code == 200
    assert [each.name for each in file.parent.iterdir() if "backup" in each.name] == [file.name]
    world.close()


def test_an_older_database_is_backed_up_without_being_upgraded(new_database, file):
    with closing(Database(new_database(blank=True))) as older:
        with older.atomic() as connection:
            schema.upgrade(connection, ["games"])
            connection.execute(hostings.insert().values(scope="game", host_id="host"))
        backups.back_up(older, file)
        assert schema.stored_revisions(older) == {"games"}
    with closing(Database(new_database(blank=True))) as restored:
        backups.restore(file, restored)
        schema.migrate(restored)
        assert contents(restored)["hostings"] == {("game", "host")}


def test_neither_a_file_nor_a_database_in_use_is_overwritten(world, file):
    backups.back_up(world.dealer.database, file)
    world.create(FOUR)
    saved, stored = file.read_bytes(), contents(world.dealer.database)
    with pytest.raises(Refusal, match="already exists"):
        backups.back_up(world.dealer.database, file)
    with pytest.raises(Refusal, match="in use"):
        backups.restore(file, world.dealer.database)
    assert (file.read_bytes(), contents(world.dealer.database)) == (saved, stored)


def test_a_mistyped_database_is_neither_backed_up_nor_created(tmp_path, file):
    with pytest.raises(Refusal, match="nothing of Dealer's"):
        backups.back_up(Database(f"sqlite:///{tmp_path / 'typo.db'}"), file)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kept", [None, 0, 50, 0.5])
def test_a_missing_or_cut_off_backup_is_refused(world, new_database, file, kept):
    world.create(FOUR_ROUNDS)
    backups.back_up(world.dealer.database, file)
    whole = file.read_bytes()
    file.unlink()
    if kept is not None:
        file.write_bytes(whole[: int(kept * len(whole)) if kept < 1 else kept])
    with closing(Database(new_database(blank=True))) as target:
        with pytest.raises(Refusal, match="no file" if kept is None else "not a backup"):
            backups.restore(file, target)
        assert schema.stored_revisions(target) == set()


@pytest.mark.databases("sqlite")
def test_another_programs_file_is_no_backup(new_database, file):
    with closing(sqlite3.connect(file)) as other:
        other.execute("CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num")
    with pytest.raises(Refusal, match="not a backup"):
        backups.restore(file, Database(new_database(blank=True)))


@pytest.mark.databases("sqlite")
def test_on_macos_a_backup_and_its_name_are_flushed_from_the_drives_cache(world, file, monkeypatch):
    asked = []
    monkeypatch.setattr(backups, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda each, what: asked.append((os.fstat(each).st_ino, what))
    )
    backups.back_up(world.dealer.database, file)
    assert asked == [(file.stat().st_ino, 51), (file.parent.stat().st_ino, 51)]
