"""Plays short games on another environment's Dealer: python -m tests.lowest PROGRAM

Between them they use every dependency, so that its lowest version is known to do what we ask of it.
"""

import io
import re
import subprocess
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from PIL import Image

from tests.support import postgres
from tests.support.discord import LOOPBACK, running_fake_discord
from tests.support.pictures import image
from tests.support.running_game import RunningGame, until
from tests.support.server import clean_environment, running
from tests.support.world import ADMIN
from tests.support.xlsx import xlsx

SCRIPT = Path(__file__).parents[2] / "docs/examples/sealed-bids/script.yaml"


def ok(server, method, path, token=ADMIN, **more):
    answer = server.request(method, path, token, **more)
    assert answer.is_success, f"{method} {path}: {answer.text}\n{server.output.read_text()}"
    return answer


def play_a_round(server, discord):
    game = RunningGame(server, match="human-pyramid", daily_at="18:00 America/Vancouver")
    phase = f"{game.path}/phases/round-1"
    hook = {"url": discord.url(game.id), "format": "discord", "audience": "public"}
    ok(server, "POST", f"{game.path}/webhooks", json=hook, headers={"Idempotency-Key": "hook"})

    ada = {"Authorization": f"Bearer {game.tokens['Ada']}"}
    with server.client.stream("GET", f"{game.path}/stream", headers=ada) as stream:
        lines = stream.iter_lines()
        next(line for line in lines if line.startswith("id:"))
        ok(server, "PUT", f"{phase}/submission", game.tokens["Ada"], json={"text": "box 5 🙂"})
        assert "etag" in next(line for line in lines if line.startswith("data:"))
    refused = server.request(
        "PUT", f"{phase}/submission", json={"player": "Bo", "move": {"box": ""}}
    )
    assert refused.json()["detail"] == "'box' should be a whole number."

    sheets = (
        xlsx({"Moves": {"A1": "Player", "B1": "Box", "A2": "Bo", "B2": 12}}),
        "Player;Box;Größe\nCy;30;très élevée".encode("cp1252"),
    )
    for sheet in sheets:
        ok(server, "POST", f"{phase}/sheet", content=sheet)
    sent = game.get(server)["submissions"]
    assert {seat: each["move"]["box"] for seat, each in sent.items()} == {
        "Ada": 5,
        "Bo": 12,
        "Cy": 30,
    }
    for kind in ("PNG", "JPEG", "WEBP"):
        ok(server, "POST", f"{phase}/pictures?caption=A&audience=hosts", content=image(kind))

    assert game.close(server).json()["outcome"] == "published"
    board = until(lambda: next((each.png for each in discord.arrived(game.id) if each.png), None))
    assert Image.open(io.BytesIO(board)).width > 100
    ruling = {"type": "amend_move", "phase": "round-1", "player": "Di", "text": "box 3"}
    ok(server, "POST", f"{game.path}/rulings", json=ruling | {"reason": "A slip"})
    assert ok(server, "GET", f"{game.path}/scoreboard.xlsx").content.startswith(b"PK")

    ok(server, "GET", f"/enter/{game.tokens['Ada']}", None, follow_redirects=True)
    for page, shown in (("play", "Round 2"), ("play/replay", "<svg"), ("play/rules", "<table")):
        assert shown in ok(server, "GET", f"/games/{game.id}/{page}", None).text, page


def play_by_a_workbook(server):
    """The workbook goes out as a file, and comes in again."""
    definition = ok(server, "GET", "/v1/shelf/black-hole").json()["definition"]
    new = {"definition": definition, "players": ["Ada", "Bo"]}
    path = "/v1/games/" + ok(server, "POST", "/v1/games", json=new).json()["id"]
    file = ok(server, "GET", f"{path}/workbook.xlsx").content
    definition["workbook"] = {"base64": b64encode(file).decode()}
    path = "/v1/games/" + ok(server, "POST", "/v1/games", json=new).json()["id"]
    phase = ok(server, "GET", path).json()["phase"]["id"]
    assert ok(server, "POST", f"{path}/phases/{phase}/close").json()["outcome"] == "published"


def play_on(program, url, folder):
    variables = {"DEALER_WEBHOOK_HOSTS": LOOPBACK, "DEALER_BACKUPS": str(folder)}
    with (
        running_fake_discord() as discord,
        running(folder, "serve", "--database", url, program=program, **variables) as server,
    ):
        play_a_round(server, discord)
        play_by_a_workbook(server)
        assert "/v1/games" in ok(server, "GET", "/openapi.json").json()["paths"]
        assert "dealer_request_seconds" in ok(server, "GET", "/metrics").text
    log = server.output.read_text()
    assert server.process.returncode == 0, log
    assert not re.search(r'Traceback|Warning|"error"', log), log


def printed(program, *arguments):
    done = subprocess.run(
        [program, *arguments], capture_output=True, text=True, env=clean_environment(), check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def main(program):
    assert "--database" in printed(program, "serve", "--help")
    assert "Round 2" in printed(program, "play", SCRIPT)
    with tempfile.TemporaryDirectory(prefix="dealer-lowest-") as folder:
        play_on(program, f"sqlite:///{folder}/dealer.db", Path(folder))
        with postgres.running_cluster() as cluster:
            play_on(program, cluster.url(cluster.create_database()), Path(folder))
    print(f"{program} played on SQLite and PostgreSQL.")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).absolute()))
