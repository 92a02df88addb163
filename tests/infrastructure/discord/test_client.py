import re

import pytest
from pydantic import SecretStr

from application.messages.discord_errors import DiscordBusy, DiscordRefused, DiscordUnreachable
from infrastructure.discord.client import DiscordClient
from infrastructure.settings import Settings
from tests.support.discord import _trust, rate_limited
from tests.support.server import clean_environment

TOKEN = "the-bots-token"


@pytest.fixture
def client(discord):
    made = DiscordClient(discord.api, SecretStr(TOKEN))
    made.transport.trust, made.slept = _trust(), []
    made.now, made.sleep = lambda: sum(made.slept), made.slept.append
    return made


def test_no_test_has_the_address_of_the_live_service():
    assert Settings().discord_api == clean_environment()["DEALER_DISCORD_API"] == "nowhere"
    with pytest.raises(DiscordUnreachable, match="DEALER_DISCORD_API"):
        DiscordClient("nowhere").edit_original("1", "abc", {})


def test_a_late_reply_goes_without_the_bots_token(client, discord):
    client.edit_original("1", "abc", {"content": "One"})
    assert [(each.method, each.path, each.json) for each in discord.late_replies("abc")] == [
        ("PATCH", "/api/v10/webhooks/1/abc/messages/@original", {"content": "One"}),
    ]
    for each in discord.received:
        assert "authorization" not in each.headers
        assert re.fullmatch(r"DiscordBot \(\S+, [\d.]+\)", each.headers["user-agent"])


def test_a_refusal_gives_discords_reason_and_never_the_token(client, discord):
    errors = {"name": {"_errors": [{"code": "BAD", "message": f"Not {TOKEN}."}]}}
    discord.replies["channels"] += [
        (400, {"code": 50035, "message": "Invalid Form Body", "errors": errors}),
        (307, None, {"Location": f"{discord.api}/elsewhere"}),
    ]
    for said in ("400: Invalid Form Body; name: Not … (Discord's code 50035).", "307."):
        with pytest.raises(DiscordRefused) as refused:
            client.as_bot("POST", "/guilds/1/channels", {})
        assert refused.value.detail == f"Discord answered {said}"
    assert not discord.requests["elsewhere"]
    assert TOKEN not in repr(vars(client))


def test_a_routes_limit_holds_that_route_and_a_global_one_holds_all_of_the_bots(client, discord):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "60"}
    discord.replies["5"] += [rate_limited(2), (200, {"id": "5"}, spent)]
    assert client.as_bot("GET", "/guilds/1/members/5") == {"id": "5"}
    assert client.slept == [2]
    with pytest.raises(DiscordBusy, match="60 seconds"):
        client.as_bot("GET", "/guilds/1/members/6")
    client.as_bot("GET", "/guilds/2/members/6")

    discord.replies["7"].append((429, {"message": "Slow", "retry_after": 30, "global": True}))
    for path in ("/channels/7", "/channels/8"):
        with pytest.raises(DiscordBusy, match="30 seconds"):
            client.as_bot("GET", path)
    client.edit_original("1", "abc", {})
    assert len(discord.received) == 5
