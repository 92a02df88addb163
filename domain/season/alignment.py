"""Copies what a season knows into its games: names, archiving, who has left, and garnets."""

from domain.game import settings
from domain.game.events import ArchiveCause
from domain.game.game import Game
from domain.game.state import GameState
from domain.log.event import Stamp
from domain.model import Seat
from domain.rules.match import Catalogue
from domain.season.ledger import changes
from domain.season.outcome import balances_in, outcome_in
from domain.season.state import EpisodeMatch, SeasonState

TRANSFERRED = "Transferred in the season"
"""A game's proof shows this text, so it names nobody."""


def games_in_play(state: SeasonState) -> list[str]:
    playing = (m for m in state.matches if not m.cancelled and (m.reopened or not m.outcome.over))
    return [each.game for each in playing if each.game]


def games_to_align(before: SeasonState, state: SeasonState) -> list[str]:
    """Those in play, and any others that the change concerns."""
    concerns_all = (before.names, before.archived) != (state.names, state.archived)
    pairs = zip(before.matches, state.matches, strict=False)
    others = [now.game for was, now in pairs if concerns_all or was.cancelled != now.cancelled]
    return list(dict.fromkeys(filter(None, [*games_in_play(state), *others])))


def names_in(state: SeasonState, game: GameState) -> dict[Seat, str]:
    return {seat: name for seat, name in state.names.items() if seat in game.setup.seats}


def archive_cause(state: SeasonState, game: GameState) -> ArchiveCause | None:
    if state.archived:
        return "season"
    return "cancelled" if state.match_of(game.id).cancelled and game.revision.current else None


def align(game: Game, state: SeasonState, rules: Catalogue, stamp: Stamp) -> None:
    match = state.match_of(game.id)
    settings.correct_names(game, names_in(state, game.state), stamp)
    settings.set_archived(game, archive_cause(state, game.state), stamp)
    if match.cancelled or game.state.revision.current is None:
        return
    settings.set_absent(game, _absent(state, match), stamp)
    if match in state.running:
        for seat, amount in drift(state, game.state).items():
            game.transfer(seat, amount, TRANSFERRED, rules, stamp)


def drift(state: SeasonState, game: GameState) -> dict[Seat, int]:
    """What must be copied into the running game, for its balances to be the ledger's.

    Nothing while its last outcome is under review, since no phase is left to take it in.
    """
    if (held := game.revision.held) and held.outcome.next is None:
        return {}
    match = state.match_of(game.id)
    posted, waived = match.outcome.sums(), changes(state.waivers_due)
    played, gaps = outcome_in(game, match.guests, secret_garnets=False).sums(), {}
    for seat, balance in balances_in(game).items():
        still_secret = played[seat] - posted[seat] + waived[seat,]
        due = max(state.ledger.balance((seat,)) + still_secret, state.held((seat,)))
        if due != balance and seat not in match.guests:
            gaps[seat] = due - balance
    return gaps


def _absent(state: SeasonState, match: EpisodeMatch) -> list[Seat]:
    """An earlier match that is played again keeps those whose elimination may turn on it."""
    return [
        gone.seat
        for gone in state.departures
        if gone.seat in match.seats
        if state.is_latest(match) or not gone.follows_result or (gone.episode or 0) < match.episode
    ]
