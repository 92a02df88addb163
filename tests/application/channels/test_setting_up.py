import pytest

from tests.support.discord_servers import HOST_USER, settle

pytestmark = pytest.mark.slow


def test_a_season_of_13_gets_channels_that_no_other_player_could_ever_read(
    world, servers, season_in_discord
):
    season, server, users = season_in_discord
    view = season.get("/discord/channels")
    assert (view["status"], view["checked"], view["server"]) == ("ready", 15, "The Garnet Room")
    assert {(c["state"], c["reads_every_channel"]) for c in view["channels"]} == {("ready", False)}
    assert (len(server.channels), len(server.webhooks)) == (16, 15)
    assert servers.slept > 0
    assert "setup" in [each["name"] for each in servers.commands]

    season.start("human-pyramid")
    settle(world)
    assert server.readers("public") == {HOST_USER, *users.values()}
    assert server.readers("hosts") == {HOST_USER}
    for player, user in users.items():
        channel = server.channel(player.lower())
        assert server.readers_of(channel) == server.ever_read[channel["id"]] == {user, HOST_USER}
        assert channel["parent_id"] == server.channel("Season One")["id"]
        assert player in server.messages(player.lower())[-1]["content"]
    assert [each["owned"] for each in season.get("/webhooks")["webhooks"]] == [True] * 15

    servers.calls.clear()
    assert season.do("/discord/channels")["code"] is None
    settle(world)
    assert {method for method, _ in servers.calls} == {"GET"}
