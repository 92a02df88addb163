import socket
from types import SimpleNamespace

import pytest

from api import listening
from domain.errors import Conflict
from infrastructure.settings import Settings
from tests.support.server import running


@pytest.mark.parametrize(
    ("host", "address", "url"),
    [
        ("localhost", "127.0.0.1", "http://localhost:8000"),
        ("127.1", "127.0.0.1", "http://127.1:8000"),
        ("[::1]", "::1", "http://[::1]:8000"),
    ],
)
def test_a_host_becomes_an_address_and_keeps_its_name_in_links(host, address, url):
    settings = Settings(host=host)
    assert (listening.address_of(settings), settings.base_url) == (address, url)


def test_ipv4_is_preferred_and_a_name_without_an_address_is_refused(monkeypatch):
    def look_up(name, port, **_):
        if name != "both":
            raise socket.gaierror if name == "neither" else UnicodeError
        return [(socket.AF_INET6, ("::1", port, 0, 0)), (socket.AF_INET, ("127.0.0.1", port))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert listening.address_of(Settings(host="both")) == "127.0.0.1"
    for host in ("neither", "a..b"):
        with pytest.raises(Conflict, match=f"Cannot listen on {host}: no address has that name"):
            listening.check_port(Settings(host=host))


def test_windows_is_told_that_it_has_one_worker(monkeypatch):
    assert listening.fewer_workers(Settings(workers=3)) is None
    monkeypatch.setattr(listening, "sys", SimpleNamespace(platform="win32"))
    assert listening.fewer_workers(Settings()) is None
    assert "one and not 3" in listening.fewer_workers(Settings(workers=3))


@pytest.mark.slow
def test_a_server_listens_on_localhost(tmp_path):
    command = ("serve", "--host", "localhost", "--database", "sqlite:///~/d.db")
    (home := tmp_path / "home").mkdir()
    with running(tmp_path, *command, HOME=str(home)) as server:
        assert f"Dealer is at http://localhost:{server.port}" in server.output.read_text()
    assert (home / "d.db").exists()
