"""From a command's options to a wired Dealer with its database ready."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated, Any

import sqlalchemy as sa
import structlog
import typer

from api.cli.plugins import reported
from api.cli.terminal import complain
from api.wiring import Dealer
from domain.errors import Conflict
from infrastructure.logs import configure_logs
from infrastructure.settings import Settings, read_settings
from infrastructure.storage.backups import cause_of
from infrastructure.storage.database import UNAVAILABLE

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database", help="A SQLAlchemy URL. By default, a SQLite file in your data folder."
    ),
]
HostOption = Annotated[
    str | None, typer.Option("--host", help="The address to listen on; 127.0.0.1 by default.")
]
PortOption = Annotated[
    int | None, typer.Option("--port", help="The port to listen on; 8000 by default.")
]
PublicUrlOption = Annotated[
    str | None, typer.Option("--public-url", help="The address at which players reach Dealer.")
]


def settings_from(**options: Any) -> Settings:
    return read_settings(Settings, **options)


@contextmanager
def opened(settings: Settings) -> Iterator[Dealer]:
    configure_logs(settings.log_format)
    dealer = Dealer(settings)
    if settings.log_format != "json":
        reported(dealer.rules)
    with closing(dealer.database):
        with explained("Cannot open the database"):
            backup = dealer.backups.migrate()
        if backup and settings.log_format == "json":
            structlog.get_logger().info("database_upgraded", backup=str(backup.path))
        elif backup:
            complain(f"Upgraded the database, after backing it up to {backup.path}")
        with explained("The database failed", UNAVAILABLE):
            yield dealer


@contextmanager
def explained(
    what: str, kinds: tuple[type[Exception], ...] = (sa.exc.DBAPIError, OSError)
) -> Iterator[None]:
    """Turns trouble with a database or a disk into a message, in place of a traceback."""
    try:
        yield
    except kinds as error:
        raise Conflict("bad_database", f"{what}: {cause_of(error)}") from None
