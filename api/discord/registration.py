"""Tells Discord which slash commands an application has."""

from importlib.metadata import version

import httpx

from api.discord.definitions import COMMANDS
from domain.errors import Conflict, Invalid
from infrastructure.settings import Settings

DISCORD_API = "https://discord.com/api/v10"

_WRONG_ID = "Check that DEALER_DISCORD_APPLICATION_ID and the token are of the same application."
_ADVICE = {
    401: "Check DEALER_DISCORD_BOT_TOKEN.",
    403: _WRONG_ID,
    404: _WRONG_ID,
    429: "Wait a minute and try again.",
}


def register_commands(settings: Settings, api: str) -> list[str]:
    """Replaces all of the application's global commands, so it can safely be run again."""
    application = (settings.discord_application_id or "").strip()
    secret = settings.discord_bot_token
    token = secret.get_secret_value().strip() if secret else ""
    if not (application.isascii() and application.isdigit()):
        detail = "Set DEALER_DISCORD_APPLICATION_ID to the application's id, which is a number."
        raise Invalid("bad_setting", detail)
    if not (token and token.isascii() and token.isprintable()):
        raise Invalid("bad_setting", "Set DEALER_DISCORD_BOT_TOKEN to the token of its bot.")
    headers = {
        "Authorization": f"Bot {token}",
        "User-Agent": f"DiscordBot (genius-dealer, {version('genius-dealer')})",
    }
    url = f"{api.rstrip('/')}/applications/{application}/commands"
    try:
        reply = httpx.put(url, json=COMMANDS, headers=headers, timeout=30, trust_env=False)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        detail = f"Could not reach Discord at {api} ({type(error).__name__})."
        raise Conflict("discord_unreachable", detail) from None
    if not reply.is_success:
        advice = _ADVICE.get(reply.status_code, "Try again later.")
        raise Conflict("discord_refused", f"Discord answered {reply.status_code}. {advice}")
    return [command["name"] for command in COMMANDS]
