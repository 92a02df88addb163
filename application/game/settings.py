"""Putting right how a game was set up: its names, its title, review, or that it began at all."""

from collections.abc import Mapping

from application.accounts.callers import Visitor
from application.game.store import GameStore
from application.ports import Stamper
from domain.errors import Conflict
from domain.game import settings
from domain.model import Seat


class GameSettings:
    def __init__(self, games: GameStore, stamp: Stamper) -> None:
        self._games = games
        self._stamp = stamp

    def correct_names(self, visitor: Visitor, names: Mapping[Seat, str]) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            if game.state.setup.season:
                detail = "This game takes its players' names from its season. Correct them there."
                raise Conflict("season_game", detail)
            settings.correct_names(game, names, self._stamp(host))

    def correct_title(self, visitor: Visitor, title: str) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            settings.correct_title(game, title, self._stamp(host))

    def set_review(self, visitor: Visitor, review: bool) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            settings.set_review(game, review, self._stamp(host))

    def set_archived(self, visitor: Visitor, archived: bool) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            if game.state.setup.season:
                detail = (
                    "This game belongs to a season. Strike its match from the season to stop it, "
                    "or archive and bring back the whole season."
                )
                raise Conflict("season_game", detail)
            settings.set_archived(game, "host" if archived else None, self._stamp(host))
