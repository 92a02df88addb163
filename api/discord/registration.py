"""Tells Discord which slash commands an application has."""

import structlog

from api.discord.definitions import COMMANDS
from application.messages.discord_errors import DiscordRefused
from domain.errors import Conflict, Invalid, Refusal
from infrastructure.discord.client import DiscordClient

_WRONG_ID = "Check that DEALER_DISCORD_APPLICATION_ID and the token are of the same application."
_ADVICE = {401: "Check DEALER_DISCORD_BOT_TOKEN.", 403: _WRONG_ID, 404: _WRONG_ID}


def register_commands(discord: DiscordClient, application: str | None) -> list[str]:
    """Replaces all of the application's global commands, so it can safely be run again."""
    application = (application or "").strip()
    if not (application.isascii() and application.isdigit()):
        detail = "Set DEALER_DISCORD_APPLICATION_ID to the application's id, which is a number."
        raise Invalid("bad_setting", detail)
    try:
        discord.as_bot("PUT", f"/applications/{application}/commands", COMMANDS)
    except DiscordRefused as refused:
        advice = _ADVICE.get(refused.status, "Try again later.")
        raise Conflict(refused.code, f"{refused.detail} {advice}") from None
    return [command["name"] for command in COMMANDS]


class Registration:
    """A server that has the bot's token registers the commands of its own version."""

    def __init__(self, discord: DiscordClient, application: str) -> None:
        self._discord = discord
        self._application = application
        self._is_done = False

    def once(self) -> None:
        try:
            if not self._is_done:
                register_commands(self._discord, self._application)
                self._is_done = True
        except Refusal as refusal:
            structlog.get_logger().warning("commands_not_registered", why=refusal.detail)
