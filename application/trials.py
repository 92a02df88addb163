"""Trying a ruling out, to see the game that it would leave. Nothing is saved."""

from dataclasses import dataclass

from application.callers import Visitor
from application.games import Games
from application.ports import Stamper
from domain.game.rulings import BrokenMove, Ruling
from domain.game.setup import read_options
from domain.model import PhaseId
from domain.rules.audience import HOST
from domain.rules.match import Catalogue
from projections.replay import scene
from projections.sight import Sight


@dataclass(frozen=True)
class Trial:
    sight: Sight
    broken: tuple[BrokenMove, ...]


class Trials:
    def __init__(self, games: Games, rules: Catalogue, stamp: Stamper) -> None:
        self._games = games
        self._rules = rules
        self._stamp = stamp

    def try_out(self, visitor: Visitor, ruling: Ruling) -> Trial:
        host = visitor.as_host()
        game = self._games.copy_of(visitor.game_id)
        broken = game.rule(ruling, self._rules, self._stamp(host)).broken
        return Trial(Sight(game.state.setup, game.state.revision, HOST), broken)

    def picture(self, sight: Sight, phase: PhaseId) -> str | None:
        """None if the match has no board, its rules are not installed, or it has no such phase."""
        key = (sight.setup.match, sight.revision.rules_version)
        match = next((each for each in self._rules if (each.id, each.version) == key), None)
        if not (match and match.picture and any(seen.id == phase for seen in sight.phases)):
            return None
        return match.picture(scene(sight, phase, read_options(match, sight.revision.options)))
