"""`dealer discord register`."""

from typing import Annotated

import typer

from api.cli.opening import settings_from
from api.cli.terminal import say
from api.discord.registration import register_commands
from infrastructure.discord.client import DiscordClient

commands = typer.Typer()
discord = typer.Typer(help="Set up Discord's slash commands.", no_args_is_help=True)
commands.add_typer(discord, name="discord")


@discord.command()
def register(
    base_url: Annotated[str | None, typer.Option(help="Where Discord's API is.")] = None,
) -> None:
    """Register the slash commands.

    Needs DEALER_DISCORD_APPLICATION_ID and DEALER_DISCORD_BOT_TOKEN.
    """
    settings = settings_from()
    client = DiscordClient(base_url or settings.discord_api, settings.discord_bot_token)
    names = register_commands(client, settings.discord_application_id)
    say(f"Registered {', '.join(f'/{name}' for name in names)}.")
    where = settings.base_url if settings.public_url else "https://YOUR-SERVER"
    say(f"Set the application's Interactions Endpoint URL to {where}/v1/discord/interactions")
