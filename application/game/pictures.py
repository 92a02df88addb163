"""Attaching pictures, taking them back, and giving each to those who may see it."""

from collections.abc import Callable

from application.accounts.callers import Visitor
from application.game.queries import GameQueries
from application.game.store import GameStore
from application.ports import PictureFiles, Stamper
from application.slow_work import unlocked
from domain.game import attaching
from domain.game.pictures import ImageFile, MediaType
from domain.game.state import GameState, no_such_phase
from domain.log import hashing
from domain.model import PhaseId
from domain.rules.audience import HOST, Audience
from projections.game.pictures import PictureView, pictures


class Pictures:
    def __init__(
        self,
        games: GameStore,
        queries: GameQueries,
        files: PictureFiles,
        read_image: Callable[[bytes], ImageFile],
        stamp: Stamper,
    ) -> None:
        self._games = games
        self._queries = queries
        self._files = files
        self._read_image = read_image
        self._stamp = stamp

    def read(self, visitor: Visitor, upload: bytes) -> ImageFile:
        """Apart from `attach`, since it is too slow to do while the game is locked."""
        visitor.as_host()
        return unlocked(("picture", upload), lambda: self._read_image(upload))

    def attach(
        self, visitor: Visitor, phase: PhaseId, file: ImageFile, caption: str, audience: Audience
    ) -> PictureView:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            stamp = self._stamp(host)
            picture = hashing.derive(stamp.entropy, "picture")
            attaching.attach(game, picture, phase, audience, caption, file.image, stamp)
            self._files.add(game.id, picture, file.content)
        return _for_hosts(game.state, picture)

    def take_back(self, visitor: Visitor, phase: PhaseId, picture: str) -> PictureView:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            attaching.take_back(game, picture, phase, self._stamp(host))
            self._files.remove(game.id, picture)
        return _for_hosts(game.state, picture)

    def of(self, visitor: Visitor, phase: PhaseId, view_as: str | None = None) -> list[PictureView]:
        view = self._queries.now(visitor, view_as)
        found = view.pictures_of(phase)
        if not found and phase not in view.phases:
            raise no_such_phase(phase, view.phases)
        return found

    def content(
        self, visitor: Visitor, phase: PhaseId, picture: str, view_as: str | None = None
    ) -> tuple[bytes, MediaType]:
        for each in self._queries.now(visitor, view_as).pictures_of(phase):
            if each.id == picture and (content := self._files.get(visitor.game_id, picture)):
                return content, each.media_type
        raise attaching.no_such_picture()


def _for_hosts(state: GameState, picture: str) -> PictureView:
    return next(each for each in pictures(state, HOST) if each.id == picture)
