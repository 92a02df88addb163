"""The Dockerfile's steps, and then the guide's commands in what they built."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.image import ROOT, Image
from tests.support.needs import need
from tests.support.sample_games import FOUR
from tests.support.server import Server, free_port

GUIDE = (ROOT / "docs/hosts/going-online.md").read_text(encoding="utf-8")
DRAW = "from infrastructure.webhooks.pictures import _installed_family as f; print(f())"


def from_the_guide(start):
    """The command that `docker compose exec` or `run` is given, without its redirection."""
    pattern = rf"docker compose (?:exec|run --rm(?: -T)?) dealer ({start}[^<`\n]*)"
    return shlex.split(re.search(pattern, GUIDE)[1])


@pytest.fixture
def image(tmp_path):
    if os.geteuid() != 0:
        pytest.skip("Only root can enter another root folder")
    need(shutil.which("mmdebstrap"), "mmdebstrap")
    built = Image(tmp_path / "image")
    try:
        built.build()
        built.environment |= {"DEALER_HOST": "127.0.0.1", "DEALER_PORT": str(free_port())}
        built.environment["PYTHONPYCACHEPREFIX"] = "/tmp/bytecode"
        yield built
    finally:
        shutil.rmtree(built.folder, ignore_errors=True)


@contextmanager
def started(image):
    output = image.folder.with_name("server.log")
    with output.open("a") as log:
        command = image.command(image.start)
        process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
    server = Server(process, image.environment["DEALER_PORT"], output)
    try:
        server.wait_until_ready()
        yield server
        server.client.close()
        process.terminate()
        assert process.wait(60) == 0
    finally:
        server.kill()


@pytest.mark.slow
def test_the_image_serves_as_another_user_and_is_restored_as_the_guide_says(image):
    restore = from_the_guide("dealer restore --replace - ")
    assert image.run(["python", "-c", DRAW]) == (0, "DejaVu Sans\n")
    with started(image) as server:
        assert Path(f"/proc/{server.process.pid}").stat().st_uid == 10001
        assert image.run(image.health_check)[0] == 0
        link = image.run(from_the_guide("dealer sign-in"))[1].strip()
        token = link.rpartition("/")[2]
        assert "Hosting as admin" in server.client.get(link, follow_redirects=True).text
        kept = server.request("POST", "/v1/games", token, json=FOUR).json()["id"]

        page = server.client.get("/hosts/backups").text
        form = re.search(r'action="/hosts/backups".*?</form>', page, re.S)[0]
        fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
        page = server.client.post("/hosts/backups", data=fields, follow_redirects=True).text
        saved = server.client.get(re.search(r'href="(.*?-manual\.backup)"', page)[1]).content
        server.request("POST", "/v1/games", token, json=FOUR).raise_for_status()
        assert image.run(restore, saved)[1].startswith("Dealer is running on that database")

    assert image.run(image.health_check)[0] != 0
    assert not re.search(r"[0-9a-f]{48}", server.output.read_text())
    listed = image.run(from_the_guide("ls"))[1]
    assert sorted(re.findall(r"(\w+)\.backup", listed)) == ["daily", "manual"]
    assert image.run(restore, saved)[0] == 0
    with started(image) as server:
        assert re.findall(r'"id":"(\w+)"', server.request("GET", "/v1/games", token).text) == [kept]
    assert {each.stat().st_uid for each in image.volume.rglob("*")} == {10001}
