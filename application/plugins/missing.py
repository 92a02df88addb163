"""Stops the clock of a game whose rules are not installed, since nobody can move in it."""

from contextlib import suppress
from datetime import timedelta

import structlog

from application.game.store import GameStore
from application.ports import GameIndex, Stamper
from domain import limits
from domain.errors import Conflict
from domain.game import timing
from domain.log.event import DEALER
from domain.rules.match import Catalogue

log = structlog.get_logger()


def pause_games_without_rules(
    games: GameStore, index: GameIndex, rules: Catalogue, stamp: Stamper
) -> None:
    """One whose deadline has passed is left to close as it would have, with its moves kept."""
    built_in = {match.id for match in rules if not match.guard}
    for game_id in index.due(stamp.clock.now() + timedelta(seconds=2 * limits.PHASE_SECONDS)):
        if not (summary := index.get(game_id)) or summary.match in built_in:
            continue
        if not rules.find(summary.match, games.copy_of(game_id).state.revision.rules_version):
            with suppress(Conflict), games.editing(game_id) as game:
                timing.pause(game, stamp(DEALER))
                log.error("rules_missing", game=game_id, match=summary.match)
