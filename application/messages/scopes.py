"""The game or the season whose messages a host is arranging."""

from dataclasses import dataclass

from application.access import Access
from application.callers import Caller, Visitor
from application.season.door import Door
from domain.model import Seat


@dataclass(frozen=True)
class Scope:
    """To hold one is to have been let in as its host."""

    id: str
    seats: tuple[Seat, ...]
    locks: tuple[str, ...]


class Scopes:
    def __init__(self, access: Access, door: Door) -> None:
        self._access = access
        self._door = door

    def game(self, visitor: Visitor) -> Scope:
        visitor.as_host()
        game = self._access.game(visitor.game_id)
        return Scope(game.id, game.players, tuple(filter(None, [game.season, game.id])))

    def season(self, caller: Caller, season_id: str) -> Scope:
        self._door.host(caller, season_id)
        return Scope(season_id, self._door.summary(season_id).players, (season_id,))
