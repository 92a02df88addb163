import pytest
from pydantic import SecretStr

from api.discord.registration import register_commands
from domain.errors import Refusal
from infrastructure.discord.client import DiscordClient
from tests.support.discord import REGISTER_COMMANDS, assert_valid
from tests.support.server import run_dealer

TOKEN = "the-bots-token"


@pytest.mark.slow
def test_dealer_discord_register_puts_the_commands(discord):
    done = run_dealer(
        *("discord", "register", "--base-url", discord.api),
        DEALER_DISCORD_APPLICATION_ID="123",
        DEALER_DISCORD_BOT_TOKEN=TOKEN,
        DEALER_PUBLIC_URL="https://dealer.test",
    )
    assert done.returncode == 0, done.stderr
    assert "https://dealer.test/v1/discord/interactions" in done.stdout
    [request] = discord.requests["commands"]
    assert request.path == "/api/v10/applications/123/commands"
    assert request.headers["authorization"] == f"Bot {TOKEN}"
    assert [each["name"] for each in request.json] == [
        "link",
        "submit",
        "act",
        "status",
        "rules",
        "dispute",
        "ask",
        "give",
        "setup",
    ]
    assert_valid(REGISTER_COMMANDS, request.json)


@pytest.mark.parametrize(
    ("application", "token", "advice"),
    [
        (None, TOKEN, "Set DEALER_DISCORD_APPLICATION_ID"),
        ("123", None, "Set DEALER_DISCORD_BOT_TOKEN"),
        ("123", TOKEN, "401. Check DEALER_DISCORD_BOT_TOKEN"),
    ],
)
def test_a_failure_says_which_setting_to_look_at(discord, application, token, advice):
    discord.usually = lambda _: 401
    client = DiscordClient(discord.api, token and SecretStr(token))
    with pytest.raises(Refusal, match=advice) as refused:
        register_commands(client, application)
    assert TOKEN not in refused.value.detail
