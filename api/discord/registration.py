"""Tells Discord which slash commands an application has."""

from api.discord.definitions import COMMANDS
from application.messages.discord_errors import DiscordRefused
from domain.errors import Conflict, Invalid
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
