"""`dealer doctor`."""

import json
from typing import Annotated

import typer

from api.cli.opening import DatabaseOption, PublicUrlOption, settings_from
from api.cli.terminal import say
from infrastructure.checks.doctor import Doctor
from infrastructure.system import SystemClock

commands = typer.Typer()

_LABELS = {"ok": "OK", "warning": "WARNING", "failed": "FAILED", "skipped": "NOT CHECKED"}


@commands.command()
def doctor(
    database: DatabaseOption = None,
    public_url: PublicUrlOption = None,
    time_from: Annotated[
        str | None, typer.Option(help="A site's address, to compare the clock with its own.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check the database, public address, proxy, clock and last backup. Exits 1 if one fails."""
    settings = settings_from(database=database, public_url=public_url)
    findings = Doctor(settings, SystemClock()).examine(time_from)
    is_ok = all(each.status != "failed" for each in findings)
    if as_json:
        say(json.dumps({"ok": is_ok, "checks": [each.model_dump() for each in findings]}, indent=2))
    else:
        for each in findings:
            say(f"{each.title}: {_LABELS[each.status]}\n  {each.found}")
            if each.advice:
                say(f"  What to do: {each.advice}")
    raise typer.Exit(0 if is_ok else 1)
