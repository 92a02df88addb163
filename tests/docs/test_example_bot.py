"""docs/examples/bot.py, run as its docstring says against a real server."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support import server as servers

BOT = Path(__file__).parents[2] / "docs" / "examples" / "bot.py"
DUEL = {"match": "five-card-trick", "players": ["Ada", "Bo"], "phase_seconds": 600}


@pytest.mark.slow
def test_two_bots_play_to_the_end_though_the_server_restarts(tmp_path, monkeypatch):
    port = servers.free_port()
    monkeypatch.setattr(servers, "free_port", lambda: port)
    serve = (tmp_path, "serve", "--database", f"sqlite:///{tmp_path / 'dealer.db'}")
    with ExitStack() as bots:

        def start(token):
            bot = subprocess.Popen(
                [sys.executable, BOT, server.url, game["id"]],
                env=servers.clean_environment(SEAT_TOKEN=token, NO_PROXY="127.0.0.1"),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            bots.enter_context(bot)
            bots.callback(bot.kill)
            return bot

        with servers.running(*serve) as server:
            game = server.request("POST", "/v1/games", json=DUEL).json()
            ada = start(game["seats"]["Ada"]["token"])
            assert ada.stdout.readline().startswith("round-1 ")
        with servers.running(*serve) as server:
            bo, stranger = start(game["seats"]["Bo"]["token"]), start("made-up")
            assert [bot.wait(60) for bot in (ada, bo, stranger)] == [0, 0, 1]
            report = server.request("GET", f"/v1/games/{game['id']}").json()
        [winner] = report["result"]["winners"]
        *moves, last = bo.stdout.read().splitlines()
        assert [line.split()[0] for line in moves] == report["phases"]
        assert last == ada.stdout.read().splitlines()[-1] == f"Won by {winner}"
        assert "token" in stranger.stderr.read()
