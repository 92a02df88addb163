import threading
from collections import Counter

import pytest

from application.channels.runs import LEASE
from tests.support.discord import SETTINGS, add_webhooks, rate_limited
from tests.support.discord_servers import (
    BOT,
    BOT_SETTINGS,
    HOST_USER,
    VIEW,
    Member,
    ask_for_channels,
    link_players,
    settle,
    status,
)
from tests.support.seasons import SeasonClient
from tests.support.world import HOST, World

pytestmark = pytest.mark.slow

NAMES = ["Night One", "public", "hosts", "ada", "bo", "cy", "di"]


def assert_made_once(game, server, names=NAMES):
    assert status(game) == "ready"
    assert Counter(each["name"] for each in server.channels.values()) == Counter(names)
    assert len(server.webhooks) == len(game.get("/webhooks")["webhooks"]) == 6


def states(game):
    return [each["state"] for each in game.get("/discord/channels")["channels"]]


def test_every_reply_to_a_making_is_lost_and_nothing_is_made_twice(world, servers, server, game):
    users = link_players(game, server, ["Ada"])
    servers.interfere = lambda method, _: "lose" if method == "POST" else None
    ask_for_channels(game, server)
    for _ in range(12):
        settle(world, 600)
    view = game.get("/discord/channels")
    assert (view["status"], view["checked"], view["next_attempt"]) == ("failed", 5, None)
    assert view["fault"] == "Could not reach Discord. The connection broke off."
    game.ok("POST", "/discord/channels")
    settle(world)
    settle(world, 600)
    assert_made_once(game, server)
    assert server.ever_read[server.channel("ada")["id"]] == {users["Ada"], HOST_USER}
    assert [len(server.messages(name)) for name in NAMES[1:]] == [1] * 6


def test_a_run_goes_on_after_a_long_rate_limit_and_a_failure(world, servers, server, game):
    stops = {4: rate_limited(90), 6: (502, "Bad gateway")}
    servers.interfere = lambda *_: stops.pop(len(server.channels), None)
    ask_for_channels(game, server)
    for seconds, checked, fault in [(0, 2, None), (89, 2, None), (1, 4, "Discord answered 502.")]:
        settle(world, seconds)
        view = game.get("/discord/channels")
        assert (view["status"], view["checked"], view["fault"]) == ("working", checked, fault)
    settle(world, 10)
    assert_made_once(game, server)


@pytest.mark.databases("sqlite", "postgresql")
@pytest.mark.parametrize("frozen", [False, True])
def test_two_runs_at_once_make_nothing_twice_and_hold_no_lock(
    world, discord, servers, server, game, frozen
):
    """The first is stopped in a call. If that outlasts its lease, the second takes over."""
    reached, released = threading.Event(), threading.Event()

    def stop_once(method, path):
        is_the_call = path.endswith("/webhooks") and method == ("GET" if frozen else "POST")
        if is_the_call and not reached.is_set():
            reached.set()
            released.wait(60)

    servers.interfere = stop_once
    settings = SETTINGS | BOT_SETTINGS | {"discord_api": discord.api}
    other = World(world.database_url, clock=world.clock, entropy=world.entropy, **settings)
    servers.attach(other)
    ask_for_channels(game, server)
    world.tick()
    try:
        assert reached.wait(60)
        game.ok("POST", "/discord/channels")
        settle(other, LEASE.total_seconds() if frozen else 0)
        assert len(server.channels) == (7 if frozen else 2)
    finally:
        released.set()
        other.close()
    settle(world)
    assert_made_once(game, server)


def test_what_was_changed_by_hand_is_made_good(world, discord, servers, server, game):
    users = link_players(game, server, ["Ada", "Bo", "Cy"])
    pasted = add_webhooks(game, discord, "public", form="discord")["public"]
    discord.replies["public"].append(200)
    ask_for_channels(game, server)
    settle(world)
    assert states(game) == ["pasted", "ready", "ready", "ready", "ready", "not_linked"]
    game.ok("DELETE", f"/webhooks/{pasted['id']}")
    settle(world)
    assert_made_once(game, server)

    server.delete("ada")
    bo, cy, di = map(server.channel, ("bo", "cy", "di"))
    [moved] = [each for each in server.webhooks.values() if each["channel_id"] == bo["id"]]
    del server.webhooks[moved["id"]]
    game.close()
    settle(world)
    assert len(game.get("/webhooks/failures")["webhooks"]) == 2
    role = {"id": server.members[users["Bo"]][0], "type": 0, "allow": str(VIEW), "deny": "0"}
    cy |= {"name": "cy-confessional", "topic": None, "permission_overwrites": [role]}
    di["permission_overwrites"] = [o for o in di["permission_overwrites"] if o["id"] != BOT]
    game.ok("POST", "/discord/channels")
    settle(world)
    assert_made_once(game, server, [*NAMES[:5], "cy-confessional", "di"])
    assert states(game)[-1] == "locked_out"
    assert server.readers("cy-confessional") == {users["Cy"], HOST_USER}
    assert (len(server.messages("ada")), len(server.messages("bo"))) == (2, 3)
    assert game.get("/webhooks/failures")["webhooks"] == []

    server.delete("di")
    assert game.ok("DELETE", "/discord/channels")["status"] == "off"
    assert (game.get("/webhooks")["webhooks"], len(server.channels)) == ([], 6)
    ask_for_channels(game, server)
    settle(world)
    assert_made_once(game, server, [*NAMES[:5], "cy-confessional", "di"])


@pytest.mark.databases("sqlite", "postgresql")
def test_whoever_leaves_is_shut_out_before_anything_more_is_posted(world, servers, server):
    season = SeasonClient(world)
    users = link_players(season, server, ["Ada", "Bo"])
    ask_for_channels(season, server)
    game = season.start("human-pyramid")
    settle(world)
    assert server.readers("cy") == set()

    servers.interfere = lambda *_: 503
    season.tokens["Ada"] = season.do("/substitutions", player="Ada", name="Fay")["token"]
    users = link_players(season, server, ["Bo", "Cy"])
    before = {name: len(server.messages(name)) for name in ("ada", "bo", "di")}
    game.close()
    settle(world)
    assert [len(server.messages(name)) > count for name, count in before.items()] == [0, 0, 1]

    servers.interfere = lambda *_: None
    settle(world, 10)
    assert server.readers("ada") == set()
    assert len(server.messages("bo")) == len(server.messages("di"))
    users |= link_players(season, server, ["Ada"])
    season.ok("POST", "/tokens", json={"player": "Cy"})
    season.ok("PUT", "/names", json={"names": {"Bo": "Beau"}})
    season.ok("PUT", "/name", json={"name": "Spring"})
    settle(world)
    assert server.channel("beau")["parent_id"] == server.channel("Spring")["id"]
    assert [server.readers(name) for name in ("ada", "beau", "cy")] == [
        {users["Ada"], HOST_USER},
        {users["Bo"], HOST_USER},
        set(),
    ]
    assert (len(server.channels), len(server.webhooks)) == (8, 7)


def test_a_cohost_reads_while_they_host_even_if_they_alone_managed_the_server(
    world, servers, server, game
):
    users, admin = link_players(game, server, ["Ada"]), game.tokens[HOST]
    jo = world.new_host("Jo")
    game.ok("POST", "/hosts", json={"name": "Jo"})
    game.tokens[HOST] = jo
    ask_for_channels(game, server)
    game.tokens[HOST] = admin
    started = game.ok("POST", "/discord/channels")
    assert started["hosts_not_linked"] == ["admin"]
    assert "another server" in Member(world, servers.new()).command("setup", code=started["code"])
    server.join("20")
    Member(world, server, "20").command("setup", code=started["code"])
    settle(world)
    assert server.readers("hosts") == {HOST_USER, "20"}

    game.ok("DELETE", "/hosts?name=Jo")
    settle(world)
    assert (server.readers("hosts"), server.readers("ada")) == ({"20"}, {"20", users["Ada"]})
    assert "Manage Server" in game.get("/discord/channels")["fault"]
    posted = len(server.messages("ada"))
    game.close()
    settle(world)
    assert len(server.messages("ada")) > posted


def test_opening_the_category_to_a_role_opens_no_private_channel(world, server, game):
    users = link_players(game, server, ["Ada"])
    ask_for_channels(game, server)
    settle(world)
    server.let_into_category("Night One", server.members[users["Ada"]][0])
    assert server.readers("Night One") == {users["Ada"]}
    assert server.messages("bo")
    assert server.readers("bo") == set()


def test_a_limit_on_renaming_keeps_nobody_waiting_to_be_let_in(world, server, game):
    ask_for_channels(game, server)
    for name in ("Bo", "Beau", "Bob", "Bobby"):
        game.ok("PUT", "/names", json={"names": {"Bo": name}})
        settle(world, 5)
    users = link_players(game, server, ["Bo"])
    settle(world, 5)
    assert users["Bo"] in server.readers("bob")
    settle(world, 600)
    assert_made_once(game, server, [*NAMES[:4], "bobby", "cy", "di"])
