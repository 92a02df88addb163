"""Twins differ in what Di does and when. Others' streams are the same bytes at the same times."""

import sqlite3
from contextlib import closing

from tests.support.seasons import SeasonClient
from tests.support.world import PUBLIC, GameClient, World


def twin_of(world, folder):
    """A copy, so that even the salted hashes agree and nothing need be masked."""
    path = folder / "twin.db"
    with (
        closing(sqlite3.connect(world.dealer.database.file)) as source,
        closing(sqlite3.connect(path)) as target,
    ):
        source.backup(target)
    return World(f"sqlite:///{path}", migrated=True)


def seen_from(world, scope):
    client = GameClient(world, scope.id, scope.tokens)
    client.path = scope.path
    return client


def test_whether_when_and_what_di_sends_gives_asks_and_is_told(new_database, tmp_path, loop):
    world = World(new_database(kind="sqlite"), migrated=True)
    season = SeasonClient(world, garnets=3)
    game = season.start("human-pyramid")
    game.send("Bo", {"box": 12})
    twin = twin_of(world, tmp_path)
    twin_game, twin_season = seen_from(twin, game), seen_from(twin, season)
    one, other = (
        {
            (number, who): loop.follow(scope, who)
            for number, scope in enumerate(scopes)
            for who in (PUBLIC, "Ada", "Di")
        }
        for scopes in ((game, season), (twin_game, twin_season))
    )
    for step in (
        lambda: game.send("Di", {"box": 3, "blocks": [12]}),
        lambda: game.send("Di", {"box": "none"}),
        lambda: season.give("Di", "Ed", 1),
        lambda: game.ok("POST", "/questions", "Di", json={"text": "May I?"}),
        lambda: season.do("/announcements", text="A hint", to=["Di"]),
        lambda: [g.ok("POST", "/announcements", json={"text": "Hi"}) for g in (game, twin_game)],
        lambda: twin_game.send("Di", {"box": 3}),
        lambda: game.ok("POST", "/phases/round-1/disputes", "Di", json={"text": "Unfair"}),
        lambda: [each.close() for each in (game, twin_game)],
        lambda: twin_game.send("Di", {"box": 5}),
        lambda: season.do("/tokens", player="Di"),
    ):
        step()
        loop.wait(2)
    for (number, who), stream in one.items():
        assert (stream.received == other[number, who].received) == (who != "Di")
        assert stream.has_ended == (who == "Di")
    assert len(one[0, "Ada"].news()) == len(one[0, PUBLIC].news()) == 2
    for each in (world, twin):
        each.close()
