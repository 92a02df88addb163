import threading
from collections import Counter

import pytest
from structlog.testing import capture_logs

from infrastructure.storage.tables import metadata
from tests.support.discord import SETTINGS, DiscordUser
from tests.support.discord_servers import (
    ADMINISTRATOR,
    BOT,
    BOT_SETTINGS,
    BOT_TOKEN,
    HOST_USER,
    MANAGE_ROLES,
    MANAGE_WEBHOOKS,
    OWNER,
    VIEW,
    Member,
    ask_for_channels,
    link_players,
    settle,
    status,
)
from tests.support.form_browser import FormBrowser
from tests.support.sample_games import FOUR
from tests.support.seasons import SeasonClient
from tests.support.server import running
from tests.support.world import refusal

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


def test_a_server_is_set_up_only_for_someone_who_manages_it(world, servers, server, game):
    started = game.ok("POST", "/discord/channels")
    assert started["invite_url"] == (
        "https://discord.com/oauth2/authorize?client_id=123"
        "&scope=bot+applications.commands&permissions=2952858640"
    )
    server.invite(started["invite_url"])
    server.join("20")
    code, host = started["code"], Member(world, server)
    assert "Manage Server" in Member(world, server, "20").command("setup", code=code)
    assert "in the server" in DiscordUser(world, HOST_USER).command("setup", code=code)
    players_code = game.ok("POST", "/discord/codes", "Ada")["code"]
    assert "wrong" in host.command("setup", code=players_code)
    assert "wrong" in host.command("link", code=code)
    settle(world, 30 * 60)
    assert "out of date" in host.command("setup", code=code)
    assert [path for _, path in servers.calls] == ["/applications/123/commands"]
    assert (status(game), game.get("/discord/channels")["server"]) == ("off", None)

    code = game.ok("POST", "/discord/channels")["code"]
    assert "setting up" in host.command("setup", code=code)
    assert "used" in host.command("setup", code=code)
    server.join(HOST_USER)  # Without Manage Server now.
    settle(world)
    view = game.get("/discord/channels")
    assert (view["status"], view["server"], server.channels) == ("failed", None, {})
    assert "Manage Server" in view["fault"]


def test_the_host_is_told_what_the_bot_lacks_and_never_its_token(world, servers, server, game):
    def fault():
        game.ok("POST", "/discord/channels")
        settle(world)
        assert status(game) == "failed"
        return game.get("/discord/channels")["fault"]

    started = game.ok("POST", "/discord/channels")
    Member(world, server).command("setup", code=started["code"])
    assert "is not in your Discord server" in fault()
    server.invite(started["invite_url"])
    server.roles[server.members[BOT][0]] &= ~(MANAGE_ROLES | MANAGE_WEBHOOKS)
    assert "lacks Manage Roles and Manage Webhooks." in fault()
    servers.interfere = lambda *_: (401, {"code": 0, "message": f"No such token: {BOT_TOKEN}"})
    with capture_logs() as logs:
        assert "No such token: …. Ask whoever runs Dealer" in fault()
    with world.dealer.database.connect() as connection:
        stored = [connection.execute(t.select()).all() for t in metadata.tables.values()]
    page = FormBrowser.hosting(world).go(f"/games/{game.id}/host/settings")
    assert BOT_TOKEN not in str(
        [logs, stored, page.text, game.get("/export"), world.dealer.settings]
    )
    assert not server.channels


def test_fifty_players_with_awkward_names_fill_a_second_category(world, servers, server):
    names = ["Hosts", "Al B", "al-b", "?!", "李 明", *(f"P{n}" for n in range(45))]
    season = SeasonClient(world, names)

    def hide_a_channel_in_it(method, path):
        if len(server.channels) == 2:
            hidden = [{"id": server.id, "type": 0, "allow": "0", "deny": str(VIEW)}]
            server.add_channel("mods", 0, server.channel("Season One")["id"], hidden)

    servers.interfere = hide_a_channel_in_it
    ask_for_channels(season, server)
    settle(world)
    assert status(season) == "ready"
    sizes = Counter(each["parent_id"] for each in server.channels.values())
    assert [sizes[server.channel(n)["id"]] for n in ("Season One", "Season One 2")] == [50, 3]
    for name in ("hosts-2", "al-b", "al-b-2", "player", "李-明", "p44"):
        assert server.readers(name) == set()


def test_the_page_says_who_is_missing_and_who_can_read_everything(world, server, game):
    page = FormBrowser.hosting(world).go(f"/games/{game.id}/host/settings").press("Set up Discord")
    server.invite(page.page.find(".//ol//a").get("href"))
    code = page.page.find(".//input[@id='setup-code']").get("value")
    Member(world, server).command("setup", code=code)
    users = link_players(game, server, ["Ada", "Bo"])
    server.join(users["Ada"], ADMINISTRATOR)
    del server.members[users["Bo"]]
    Member(world, server, OWNER).link(game, "Cy")
    assert "0 of 6 channels done" in page.go(f"/games/{game.id}/host/settings").text
    settle(world)
    for said in ("player's channel: Ada, Cy.", "Not linked yet: Di", "Not in the server: Bo"):
        assert said in page.reload().text
    assert server.readers("di") == {users["Ada"]}

    server.join(users["Bo"])
    page.press("Run again")
    settle(world)
    assert users["Bo"] in server.readers("bo")


def test_a_game_of_a_season_and_a_dealer_with_no_bot_say_why_not(world, new_world, servers):
    inside = SeasonClient(world).start("human-pyramid")
    refusal(inside.request("POST", "/discord/channels"), 409, "season_channels")
    refusal(new_world().create(FOUR).request("POST", "/discord/channels"), 409, "no_discord_bot")


def test_a_real_server_registers_its_commands_and_logs_no_token(tmp_path, discord):
    asked = threading.Event()
    discord.usually = lambda _: (asked.set(), (401, {"code": 0, "message": BOT_TOKEN}))[-1]
    settings = SETTINGS | BOT_SETTINGS | {"discord_api": discord.api}
    variables = {f"DEALER_{name.upper()}": value for name, value in settings.items()}
    with running(
        tmp_path, "serve", "--database", f"sqlite:///{tmp_path}/d.db", **variables
    ) as real:
        assert asked.wait(60)
    assert discord.requests["commands"][0].headers["authorization"] == f"Bot {BOT_TOKEN}"
    assert "Check DEALER_DISCORD_BOT_TOKEN" in (log := real.output.read_text())
    assert BOT_TOKEN not in log
