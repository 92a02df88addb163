"""Streams on real servers. A second beat fails these, so the slow re-check cannot pass them."""

from contextlib import contextmanager

import pytest

from tests.support.running_game import MOVES, RunningGame, until
from tests.support.world import ADMIN


@contextmanager
def following(server, game, player=None):
    headers = {"Authorization": f"Bearer {game.tokens.get(player, ADMIN)}"}
    with server.client.stream("GET", f"{game.path}/stream", headers=headers) as answer:
        assert answer.status_code == 200
        lines = filter(None, answer.iter_lines())
        assert [next(lines)[:3] for _ in range(3)] == ["ret", "id:", ":"]
        yield lines


def assert_told(lines, server, game, player):
    etag = server.request("GET", game.path, game.tokens[player]).headers["ETag"]
    assert next(lines) == f"id: {etag[1:-1]}"
    assert next(lines).startswith("data:")


@pytest.mark.databases("postgresql")
def test_streams_hear_of_another_server_and_end_with_their_own(serve, new_database, cluster):
    url = new_database()
    here, there = serve(url), serve(url)
    game = RunningGame(there)
    with following(here, game, "Ada") as ada, following(here, game, "Bo") as bo:
        for move in MOVES[:5]:
            game.send(there, "Ada", move)
            assert_told(ada, there, game, "Ada")
        cluster.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        )
        for move in MOVES[5:10]:
            game.send(there, "Ada", move)
            assert_told(ada, there, game, "Ada")
        until(lambda: "hear-notices" in here.output.read_text())
        there.request("POST", f"{game.path}/tokens", json={"player": "Bo"})
        assert list(bo) == []
        here.process.terminate()
        assert list(ada) == []
    assert here.process.wait(20) == 0
