"""`dealer demo`: serves a corrected match and a host's own from a scratch database."""

import json
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer

from api import server
from api.cli.opening import HostOption, PortOption, opened, settings_from
from api.cli.terminal import say
from api.listening import check_port
from api.wiring import Dealer
from application.accounts.callers import ADMINISTRATOR, SeatHolder
from application.game.creation import Created, NewGame
from application.scripts.random_play import random_move
from domain.game.rulings import AmendMove
from domain.model import Model, PhaseId, Seat

commands = typer.Typer()


class _Complaint(Model):
    player: Seat
    phase: PhaseId
    text: str


class _Demo(Model):
    game: NewGame
    own: NewGame
    dispute: _Complaint
    ruling: AmendMove


@commands.command()
def demo(host: HostOption = None, port: PortOption = None) -> None:
    """Serve two part-played matches to look around in. Nothing is kept afterwards."""
    demo = _Demo.model_validate_json((files("api.cli") / "demo.json").read_bytes())
    with TemporaryDirectory(prefix="dealer-demo-", ignore_cleanup_errors=True) as folder:
        database = f"sqlite:///{Path(folder) / 'demo.db'}"
        settings = settings_from(
            host=host, port=port, database=database, workers=1, daily_backups="off"
        )
        check_port(settings)
        with opened(settings) as dealer:
            given = settings.admin_token
            token = given.get_secret_value() if given else dealer.entropy.secret()
            dealer.access.install_administrator(token)
            _introduce(dealer, demo, _tell(dealer, demo), token)
        server.serve(settings)


def _tell(dealer: Dealer, demo: _Demo) -> Created:
    host, complaint = dealer.access.host_named(ADMINISTRATOR), demo.dispute
    game = dealer.creation.create(host, demo.game)
    player = dealer.access.visit(SeatHolder(game.id, complaint.player), game.id)
    dispute = dealer.rulings.dispute(player, complaint.phase, complaint.text)
    ruling = demo.ruling.model_copy(update={"answers": (dispute,)})
    dealer.rulings.rule(dealer.access.visit(host, game.id), ruling)
    return game


def _introduce(dealer: Dealer, demo: _Demo, game: Created, host_token: str) -> None:
    base, seat, corrected = dealer.settings.base_url, demo.dispute.player, demo.ruling.phase
    opening = dealer.games.copy_of(game.id).state.open_phase
    assert opening is not None
    move = random_move(dealer.rules.latest(demo.game.match), opening, seat, Random(0))
    api = f"{base}/v1/games/{game.id}"
    as_host = f'curl -H "Authorization: Bearer {host_token}"'
    as_player = f'curl -H "Authorization: Bearer {game.tokens[seat]}"'
    name = dealer.rules.naming(demo.game.match).phase
    now = f"It is {name(opening.phase)}, and {name(corrected)} has been corrected."
    say(f"{demo.game.title}. {now}\n")
    page, host = f"/games/{game.id}", dealer.access.host_named(ADMINISTRATOR)
    say(f"  As the host:     {dealer.pages.link_for(host, page)}")
    say(f"  As {seat + ':':<14}{dealer.pages.link_for(SeatHolder(game.id, seat), page)}")
    say(f"  As a spectator:  {base}{page}")
    say(f"  The API's docs:  {base}/docs")
    own = f"/games/{dealer.creation.create(host, demo.own).id}"
    say("\nA host's own match, whose Round 2 waits for its scores.\n")
    say(f"  As the host:     {dealer.pages.link_for(host, own)}")
    say(f"  As a spectator:  {base}{own}")
    say("\nRequests to try:\n")
    say(f"  {as_player} {api}")
    say(f"  {as_player} {api}/changes")
    submission = f"{api}/phases/{opening.phase}/submission"
    say(f"  {as_player} -X PUT {submission} -d '{json.dumps({'move': move})}'")
    say(f'  {as_host} "{api}/phases/{corrected}?revision=1"')
    say(f"  {as_host} {api}/phases/{corrected}/audit")
    say("\nStop with Ctrl+C.")
