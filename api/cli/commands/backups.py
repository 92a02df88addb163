"""`dealer backup` and `dealer restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from api.cli.opening import DatabaseOption, explained, settings_from
from api.cli.terminal import say
from infrastructure.storage import backups
from infrastructure.storage.database import Database

commands = typer.Typer()


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write. It must not exist yet.")],
    database: DatabaseOption = None,
) -> None:
    """Copy the whole database into one file. The server can keep running."""
    url = settings_from(database=database).database
    with explained(f"Cannot back up to {file}"), closing(Database(url)) as source:
        backups.back_up(source, file)
    say(f"Backed up to {file}. It holds every seed and secret move, so keep it private.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file written by `dealer backup`.")],
    database: DatabaseOption = None,
) -> None:
    """Fill a new SQLite file or an empty PostgreSQL database from a backup."""
    url = settings_from(database=database).database
    with explained(f"Cannot restore {file}"), closing(Database(url)) as target:
        backups.restore(file, target)
    say(f"Restored {file}. Start the server on that database.")
