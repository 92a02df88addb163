import shutil
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from unittest.mock import Mock

import pytest

from domain.errors import Refusal
from infrastructure.settings import Settings
from infrastructure.storage import backup_folder, backups, schema
from infrastructure.storage.backup_folder import BackupFolder
from infrastructure.storage.database import Database
from infrastructure.storage.tables import hostings
from tests.support.world import FakeClock

DAY = 24 * 60 * 60
sqlite_only = pytest.mark.databases("sqlite")


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def folder_of(clock):
    """Each is as another worker, or the same one after a restart."""
    opened = []

    def make(url, **settings):
        opened.append(Database(url))
        return BackupFolder(opened[-1], Settings(database=url, **settings), clock)

    yield make
    for database in opened:
        database.close()


@pytest.fixture
def older(new_database):
    url = new_database(blank=True)
    with closing(Database(url)) as database, database.atomic() as connection:
        schema.upgrade(connection, ["games"])
        connection.execute(hostings.insert().values(scope="game", host_id="host"))
    return url


def revisions(url):
    with closing(Database(url)) as database:
        return schema.stored_revisions(database)


def days(folder, kind="daily"):
    return [each.taken_at.day for each in folder.all() if each.kind == kind]


@pytest.mark.slow
def test_workers_that_look_together_take_one_between_them(new_database, folder_of, tmp_path):
    url = new_database()
    workers = [folder_of(url, backups=tmp_path) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(BackupFolder.take_daily, workers))
    [backup] = workers[0].all()
    assert backups.is_whole(backup.path)
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (backup.path, backup.path.parent)]
    assert modes == [0o600, 0o700]


@sqlite_only
def test_restarts_neither_skip_nor_double_a_day(new_database, folder_of, clock):
    url = new_database()
    for _ in range(12):
        folder_of(url).take_daily()
        clock.advance(7 * 60 * 60)
    assert days(folder_of(url)) == [4, 3, 2, 1]


@sqlite_only
def test_only_its_own_oldest_of_the_same_kind_are_pruned(new_database, folder_of, clock, tmp_path):
    folder, neighbour = (folder_of(new_database(), backups=tmp_path, backups_kept=2) for _ in "ab")
    neighbour.take_daily()
    folder.take_now()
    names = ["notes.txt", "dealer-2020-01-01-000000-daily.backup.old", "dealer-mine.backup"]
    names.append("dealer-2020-13-45-000000-daily.backup")
    for name in names:
        (folder.path / name).touch()
    for _ in range(4):
        folder.take_daily()
        clock.advance(DAY)
    assert (days(folder), days(folder, "manual"), days(neighbour)) == ([4, 3], [1], [1])
    assert all((folder.path / name).exists() for name in names)


@sqlite_only
def test_a_clock_that_was_ahead_neither_stops_nor_crowds_out_later_ones(
    new_database, folder_of, clock
):
    folder = folder_of(new_database(), backups_kept=2)
    for jump in (20, 1, -21, 1):
        clock.time += timedelta(days=jump)
        folder.take_daily()
    assert days(folder) == [2, 1]


@sqlite_only
def test_a_failure_prunes_nothing_leaves_nothing_and_is_tried_again(
    new_database, folder_of, clock, monkeypatch
):
    def half_written(_, draft):
        draft.write_text("half")
        raise OSError(28, "No space left on device")

    folder = folder_of(new_database(), backups_kept=1)
    folder.take_daily()
    before = set(folder.path.rglob("*"))
    clock.advance(DAY)
    with monkeypatch.context() as patch:
        patch.setattr(backups, "_copy_file", half_written)
        with pytest.raises(Refusal, match=r"No space left on device\. Make room"):
            folder.take_daily()
    assert set(folder.path.rglob("*")) == before
    (folder.path / ".drafts" / "left-by-a-killed-server").touch()
    folder.take_daily()
    assert (days(folder), list((folder.path / ".drafts").iterdir())) == ([2], [])


@sqlite_only
def test_none_is_begun_that_would_fill_the_disk(new_database, folder_of, monkeypatch):
    folder = folder_of(new_database())
    nearly_full = shutil.disk_usage(".")._replace(free=100_000)
    monkeypatch.setattr(backup_folder.shutil, "disk_usage", lambda _: nearly_full)
    with pytest.raises(Refusal, match=r"free, and has 0\.1 MB"):
        folder.take_now()
    assert folder.all() == []


@pytest.mark.slow
def test_servers_that_start_together_back_up_once_and_then_migrate(older, folder_of, new_database):
    with ThreadPoolExecutor(3) as pool:
        taken = list(pool.map(BackupFolder.migrate, [folder_of(older) for _ in range(3)]))
    [backup] = filter(None, taken)
    assert folder_of(older).all() == [backup]
    assert revisions(f"sqlite:///{backup.path}") == {"games"}
    assert revisions(older) == revisions(new_database())
    with closing(Database(new_database(blank=True))) as restored:
        backups.restore(backup.path, restored)
        with restored.connect() as connection:
            assert list(connection.execute(hostings.select())) == [("game", "host")]


@sqlite_only
def test_a_new_database_needs_no_backup_and_no_folder(new_database, folder_of):
    folder = folder_of(new_database(blank=True))
    assert (folder.migrate(), folder.migrate(), folder.path.exists()) == (None, None, False)


@pytest.mark.slow
def test_without_its_backup_nothing_is_migrated(older, folder_of, tmp_path):
    (tmp_path / "a file").touch()
    with pytest.raises(Refusal, match=r"was left as it is\. Cannot write .* set DEALER_BACKUPS"):
        folder_of(older, backups=tmp_path / "a file").migrate()
    assert revisions(older) == {"games"}


@pytest.mark.slow
def test_a_service_with_no_usable_folder_still_upgrades(older, folder_of, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = folder_of(older)
    folder.path.parent.mkdir(parents=True, exist_ok=True)
    folder.path.touch()
    backup = folder.migrate()
    assert backup.path.relative_to(tmp_path).parts[0].startswith("dealer-backups-")
    assert revisions(f"sqlite:///{backup.path}") == {"games"} != revisions(older)


def test_a_user_with_no_home_can_still_open_postgresql(folder_of, monkeypatch):
    monkeypatch.setattr(backup_folder, "data_folder", Mock(side_effect=RuntimeError))
    assert folder_of("postgresql:///dealer").path.parent.as_posix().endswith("lib/dealer/backups")
