"""`dealer verify` and `dealer import`."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.opening import DatabaseOption, opened, settings_from
from api.cli.plugins import MatchesOption, matches_in
from api.cli.terminal import complain, say
from application.accounts.callers import ADMINISTRATOR
from application.game import verification
from application.game.creation import Created
from application.json_text import read_json
from application.season.verification import SeasonExport, read_any_archive, verify_season
from application.slow_work import Tries
from domain.errors import Refusal
from infrastructure.files import read_file

commands = typer.Typer()


@commands.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A host's export, or a proof file.")],
    receipt: Annotated[list[str] | None, typer.Option(help="A move's receipt; repeatable.")] = None,
    commitment: Annotated[
        list[str] | None, typer.Option(help="A seed's, outcome's or ruling's; repeatable.")
    ] = None,
    matches: MatchesOption = None,
) -> None:
    """Check a game or a season offline. Exits with 1, naming the first fault, if it fails."""
    raw, rules = read_file(file), matches_in(matches)
    try:
        archive = read_any_archive(read_json(raw, any_size=True))
        if isinstance(archive, SeasonExport):
            verdict = verify_season(archive, rules, receipt or (), commitment or ())
        else:
            verdict = verification.verify(archive, rules, receipt or (), commitment or ())
    except Refusal as fault:
        complain(f"Not verified. {fault.detail}")
        raise typer.Exit(1) from None
    for line in [*verdict.checked, *(f"Note: {caution}" for caution in verdict.cautions)]:
        say(line)


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A host's export.")],
    database: DatabaseOption = None,
    owner: Annotated[str, typer.Option(help="The host who will run it here.")] = ADMINISTRATOR,
    matches: MatchesOption = None,
) -> None:
    """Verify an exported game or season and bring it into this server, with new tokens."""
    archive = read_any_archive(read_json(read_file(file), any_size=True))
    settings = settings_from(database=database, matches=matches)
    given = settings.admin_token.get_secret_value() if settings.admin_token else None

    def bring_in() -> tuple[str | None, Created]:
        with dealer.database.atomic():
            first_token = dealer.access.install_administrator(given)
            host = dealer.access.host_named(owner)
            if isinstance(archive, SeasonExport):
                return first_token, dealer.seasons.archives.import_season(host, archive)
            return first_token, dealer.archives.import_game(host, archive)

    with opened(settings) as dealer:
        first_token, created = Tries(dealer.database).until_done(bring_in)
    if first_token:
        say(f"The administrator's token, shown only this once: {first_token}")
    say(f"Imported {created.id}. Each player's new token, shown only this once:")
    for seat, token in created.tokens.items():
        say(f"  {seat}: {token}")
