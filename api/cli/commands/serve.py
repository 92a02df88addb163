"""`dealer serve`, and the upkeep of a server's database."""

from typing import Annotated

import typer

from api import server
from api.cli.opening import (
    DatabaseOption,
    HostOption,
    PortOption,
    PublicUrlOption,
    opened,
    settings_from,
)
from api.cli.plugins import MatchesOption
from api.cli.terminal import complain, say
from api.listening import check_port, fewer_workers
from application.accounts.callers import ADMINISTRATOR
from domain.errors import Invalid
from domain.prose import counted

commands = typer.Typer()


@commands.command()
def serve(
    host: HostOption = None,
    port: PortOption = None,
    database: DatabaseOption = None,
    workers: Annotated[
        int | None, typer.Option(help="How many processes. More than one needs PostgreSQL.")
    ] = None,
    matches: MatchesOption = None,
    public_url: PublicUrlOption = None,
    proxies: Annotated[
        int | None, typer.Option(help="How many proxies or tunnels stand in front.")
    ] = None,
    hide_token: Annotated[
        bool, typer.Option("--hide-token", help="Print no token or link. Use `dealer sign-in`.")
    ] = False,
) -> None:
    """Serve the pages and the API, and keep every game's deadlines."""
    settings = settings_from(
        host=host,
        port=port,
        database=database,
        workers=workers,
        matches=matches,
        public_url=public_url,
        proxies=proxies,
    )
    if settings.workers > 1 and settings.database.startswith("sqlite"):
        raise Invalid(
            "bad_setting",
            "SQLite has one writer, so more workers would only wait for each other. "
            "Use one worker, or PostgreSQL with --database.",
        )
    if note := fewer_workers(settings):
        complain(note)
    check_port(settings)
    with opened(settings) as dealer:
        dealer.rebuild_old_views()
        given = settings.admin_token.get_secret_value() if settings.admin_token else None
        if (token := dealer.access.install_administrator(given)) and not hide_token:
            say(f"The administrator's token, shown only this once: {token}")
        say(f"Dealer is at {settings.base_url}, and its API's docs at {settings.base_url}/docs")
        # A service's output is its log, which holds no token.
        if settings.log_format != "json" and not hide_token:
            link = dealer.pages.link_for(dealer.access.host_named(ADMINISTRATOR))
            say(f"Sign in as the administrator: {link}")
    server.serve(settings)


@commands.command()
def rebuild(database: DatabaseOption = None) -> None:
    """Make every view again from the log."""
    with opened(settings_from(database=database)) as dealer:
        for noun, rebuild_all in dealer.rebuilders.items():
            say(f"Rebuilt the views of {counted(rebuild_all(), noun)}.")


@commands.command()
def sign_in(database: DatabaseOption = None, public_url: PublicUrlOption = None) -> None:
    """Print a new link that signs a browser in as the administrator. Older ones keep working."""
    with opened(settings_from(database=database, public_url=public_url)) as dealer:
        dealer.access.install_administrator(None)
        say(dealer.pages.link_for(dealer.access.host_named(ADMINISTRATOR)))


@commands.command()
def admin_token(database: DatabaseOption = None) -> None:
    """Replace the administrator's token, and print the new one."""
    with opened(settings_from(database=database)) as dealer:
        dealer.access.install_administrator(None)
        say(dealer.access.rotate(dealer.access.host_named(ADMINISTRATOR)))
