"""`dealer discord register`."""

from typing import Annotated

import typer

from api.cli.opening import settings_from
from api.cli.terminal import say
from api.discord.registration import DISCORD_API, register_commands

commands = typer.Typer()
discord = typer.Typer(help="Set up Discord's slash commands.", no_args_is_help=True)
commands.add_typer(discord, name="discord")


@discord.command()
def register(
    base_url: Annotated[str, typer.Option(help="Where Discord's API is.")] = DISCORD_API,
) -> None:
    """Register the slash commands.

    Needs DEALER_DISCORD_APPLICATION_ID and DEALER_DISCORD_BOT_TOKEN.
    """
    settings = settings_from()
    names = register_commands(settings, base_url)
    say(f"Registered {', '.join(f'/{name}' for name in names)}.")
    where = settings.base_url if settings.public_url else "https://YOUR-SERVER"
    say(f"Set the application's Interactions Endpoint URL to {where}/v1/discord/interactions")
