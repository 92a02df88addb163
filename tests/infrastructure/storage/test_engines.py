import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import quote

import pytest

from domain.errors import Refusal
from infrastructure.files import read_file
from infrastructure.script_files import load_script
from infrastructure.storage import engines
from infrastructure.storage.database import UNAVAILABLE, Database
from infrastructure.storage.engines import engine_for


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(tmp_path)
    return home


def test_a_tilde_is_the_home_folder(home):
    with closing(Database("sqlite:///~/d.db")) as database, database.atomic():
        assert database.file == home / "d.db"
    assert [each.name for each in home.parent.iterdir()] == ["home"]
    (home / "s.yaml").write_text("match: ben-hur\nplayers: [Ada]")
    assert read_file(Path("~/s.yaml")).startswith(b"match")
    assert load_script(Path("~/s.yaml")).match == "ben-hur"
    url = engine_for("postgresql:///d?sslrootcert=~/root.crt").url
    assert url.query["sslrootcert"] == str(home / "root.crt")
    with pytest.raises(Refusal, match="Cannot read ~no-such-user/x"):
        read_file(Path("~no-such-user/x"))


def test_a_database_that_was_made_in_a_folder_called_tilde_is_still_opened(home):
    Path("~").mkdir()
    Path("~/d.db").touch()
    assert Database("sqlite:///~/d.db").file.absolute() == home.parent / "~/d.db"


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgresql://u:p%2C,@a:1,b:2/d", "a,b", "1,2"),
        ("postgres://u:p%2C,@a,b:2/d?target_session_attrs=read-write", "a,b", ",2"),
        ("postgresql://u:p%2C,@[::1]:1,[::2]/d", "::1,::2", "1,"),
        ("postgresql://u:p%2C,@%2Frun%2Fpg:5/d", "/run/pg", "5"),
        ("postgresql://u:p%2C,@/d?host=a,b&port=5", "a,b", "5,5"),
        ("postgresql://u:p%2C,@/d?host=a:1&host=b:2", "a,b", "1,2"),
        ("postgresql://u:p%2C,@a:1/d", "a", "1"),
    ],
)
def test_hosts_are_read_as_libpq_reads_them(url, host, port):
    engine = engine_for(url)
    given = engine.dialect.create_connect_args(engine.url)[1]
    assert (given["host"], str(given["port"])) == (host, port)
    assert (given["user"], given["password"], given["dbname"]) == ("u", "p,,", "d")


@pytest.mark.databases("postgresql")
def test_the_next_host_is_tried_when_one_is_down(new_database, tmp_path):
    name, _, folder = new_database().rpartition("@/")[2].partition("?host=")
    hosts = ",".join(f"{quote(str(each), safe='')}:5432" for each in (tmp_path, folder))
    url = f"postgresql://dealer@{hosts}/{name}?target_session_attrs=read-write"
    with closing(Database(url)) as database, database.atomic() as connection:
        assert connection.exec_driver_sql("SELECT current_database()").scalar() == name


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("sqlite://~/d.db", "Three slashes"),
        ("sqlite:///d.db?timeout=x", "parameters"),
        ("postgresql://u:secret@a:x,b/d", "must be a URL"),
        ("postgresql://u:secret@/d?host=a,b,c&port=1,2", "hosts and ports"),
    ],
)
def test_a_url_that_cannot_be_used_is_refused_without_its_password(url, why):
    with pytest.raises(Refusal, match=why) as refused:
        engine_for(url)
    assert "secret" not in refused.value.detail


def test_an_old_sqlite_is_refused_before_a_file_is_made(home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        Database("sqlite:///~/d.db")
    assert list(home.iterdir()) == []
    engine_for("postgresql:///d")


def test_sqlite_asks_macos_to_flush_the_drives_cache(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/d.db")) as database, database.atomic() as each:
        assert each.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.databases("postgresql")
def test_a_pool_on_postgresql_is_bounded_and_a_full_one_is_unavailable(new_database, monkeypatch):
    monkeypatch.setitem(engines._POOL, "pool_timeout", 0.01)
    with closing(Database(new_database(), threads=1)) as database:
        with ExitStack() as held:
            for _ in range(22):
                held.enter_context(database.connect())
            with pytest.raises(UNAVAILABLE):
                database.rows("SELECT 1", {})
        assert database.rows("SELECT 1", {}) == [(1,)]
