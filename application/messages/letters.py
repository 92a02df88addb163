"""Writes a story up in a webhook's format."""

import json
from collections.abc import Callable
from datetime import datetime

import structlog

from application.messages.ports import Format, Letter
from domain.game.setup import read_options
from domain.model import Json, PhaseId
from domain.rules.match import Catalogue
from projections.messages import markup
from projections.messages.news import Story
from projections.messages.shapes import Heading
from projections.messages.wording import Wording
from projections.replay import scene

log = structlog.get_logger()


class Letters:
    def __init__(
        self, rules: Catalogue, base_url: str, in_words: Callable[[str, str | None, Json], str]
    ) -> None:
        self._rules = rules
        self._base_url = base_url
        self._in_words = in_words

    def write(self, game_id: str, story: Story, form: Format, at: datetime) -> list[Letter]:
        sight, kind = story.sight, story.message.TYPE
        heading = Heading(
            game=game_id,
            title=sight.setup.title,
            season=sight.setup.season,
            revision=sight.revision.number,
            player=sight.viewer.seat,
            url=f"{self._base_url}/games/{game_id}",
        )
        if form == "json":
            data = heading.model_dump(mode="json") | story.message.model_dump(mode="json")
            body = {"type": kind, "timestamp": at.isoformat(), "data": data}
            return [Letter(kind, json.dumps(body))]

        def in_words(phase: PhaseId, move: Json) -> str:
            return self._in_words(game_id, sight.phase(phase).opening.move, move)

        lines = Wording(heading, in_words).lines(story.message)
        *first, last = (json.dumps(markup.post(content)) for content in markup.split(lines))
        return [*(Letter(kind, body) for body in first), Letter(kind, last, self._board(story))]

    def _board(self, story: Story) -> str | None:
        """A plug-in's picture that fails must not undo the command, or hold back the words."""
        sight = story.sight
        if story.board is None:
            return None
        try:
            match = self._rules.get(sight.setup.match, sight.revision.rules_version)
            options = read_options(match, sight.revision.options)
            return match.picture(scene(sight, story.board, options)) if match.picture else None
        except Exception:
            log.exception("picture_failed")
            return None
