"""`dealer backup` and `dealer restore`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from api.cli.opening import DatabaseOption, explained, settings_from
from api.cli.terminal import say
from domain.errors import Invalid
from infrastructure.files import expanded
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
        backups.back_up(source, expanded(file))
    say(f"Backed up to {file}. It holds every seed and secret move, so keep it private.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - to read one from standard input.")],
    database: DatabaseOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Set the SQLite file that is there aside.")
    ] = False,
) -> None:
    """Fill a new SQLite file or an empty PostgreSQL database from a backup."""
    target = Database(settings_from(database=database).database)
    if replace and not target.file:
        raise Invalid("bad_database", "--replace is for SQLite. Restore into an empty database.")
    with explained(f"Cannot restore {file}"), closing(target), _on_disk(file) as backup:
        if replace and target.file and target.file.exists():
            say(
                f"The database that was there is now in {backups.restore_over(backup, target.file)}"
            )
        else:
            backups.restore(backup, target)
    say(
        f"Restored {'the backup' if str(file) == '-' else file}. Start the server on that database."
    )


@contextmanager
def _on_disk(file: Path) -> Iterator[Path]:
    if str(file) != "-":
        yield expanded(file)
        return
    with TemporaryDirectory(prefix="dealer-restore-") as folder:
        copy = Path(folder) / "standard-input"
        with copy.open("wb") as writing:
            shutil.copyfileobj(sys.stdin.buffer, writing)
        yield copy
