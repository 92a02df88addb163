import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from tests.support.discord import SETTINGS
from tests.support.discord_presses import Presser
from tests.support.server import running

PLAYERS = [f"P{n}" for n in range(13)]
MOVE = "stab P1, heal P2, mourn P3"


def sender(server, number):
    user = Presser(SimpleNamespace(clock=SimpleNamespace(now=lambda: datetime.now(UTC))), number)

    def send(name, **options):
        signed = user.signed(user.interaction(name, **options))
        given = {"content": signed["data"], "headers": signed["headers"]}
        return server.request("POST", "/v1/discord/interactions", None, **given).json()

    return send


@pytest.mark.slow
def test_moves_that_wait_for_the_lock_are_stored_and_answered_before_a_server_stops(
    tmp_path, discord
):
    file = tmp_path / "dealer.db"
    variables = {
        "DEALER_DATABASE": f"sqlite:///{file}",
        "DEALER_DISCORD_PUBLIC_KEY": SETTINGS["discord_public_key"],
        "DEALER_DISCORD_API": discord.api,
    }
    with running(tmp_path, "serve", **variables) as server, ThreadPoolExecutor(13) as pool:
        script = {"match": "highs-and-lows", "players": PLAYERS}
        path = f"/v1/games/{server.request('POST', '/v1/games', json=script).json()['id']}"
        senders = [sender(server, str(number)) for number in range(len(PLAYERS))]
        for player, send in zip(PLAYERS, senders, strict=True):
            made = server.request("POST", f"{path}/discord/codes", json={"player": player})
            send("link", code=made.json()["code"])
        with closing(sqlite3.connect(file, timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            answers = list(pool.map(lambda send: send("submit", move=MOVE), senders))
            assert {each["type"] for each in answers} == {5}
            server.process.terminate()
            time.sleep(0.5)
        server.process.wait(60)
    edits = [each.json["content"] for each in discord.requests["@original"]]
    assert sum("Receipt" in each for each in edits) == len(PLAYERS)
