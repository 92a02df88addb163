"""Writes a notification in a webhook's format."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime

import structlog

from application.messages.ports import Format, OutboxMessage, Webhook
from domain.model import Json, Model, PhaseId, Seat
from domain.rules.audience import Viewer
from domain.rules.match import Catalogue
from domain.season.state import SeasonState
from domain.typed import readers
from projections.game.replay import picture
from projections.messages import markup
from projections.messages.buttons import Target, move_button, phase_to_move_in, row
from projections.messages.news import Notification
from projections.messages.phrases import title
from projections.messages.remarks import RemarkMessage, remark_lines
from projections.messages.season_news import SeasonNews, season_lines
from projections.messages.shapes import Heading
from projections.messages.wording import Wording
from projections.shown_names import ShownNames

log = structlog.get_logger()


class MessageWriter:
    def __init__(self, rules: Catalogue, base_url: str, takes_commands: bool) -> None:
        self._rules = rules
        self._base_url = base_url
        self._takes_commands = takes_commands

    def write(
        self, game_id: str, notification: Notification, webhook: Webhook, at: datetime
    ) -> list[OutboxMessage]:
        visible, kind = notification.visible, notification.message.TYPE
        heading = Heading(
            game=game_id,
            title=visible.setup.title,
            season=visible.setup.season,
            revision=visible.revision,
            player=visible.viewer.seat,
            url=f"{self._base_url}/games/{game_id}",
        )
        if webhook.format == "json":
            return _as_json(kind, heading, notification.message, at)

        def in_words(phase: PhaseId, seat: Seat | None, move: Json) -> str:
            return readers.in_words(
                visible.setup, self._rules, visible.phase(phase).kind_of(seat), move
            )

        wording = Wording(heading, self._rules.naming(visible.setup.match), in_words)
        lines, buttons = list(wording.lines(notification.message)), []
        if self._takes_commands and (phase := phase_to_move_in(notification)):
            if webhook.owned:
                buttons = [move_button(Target.of(game_id, phase, visible.revision))]
            else:
                lines.append("-# To move from Discord, use /submit. /status shows how.")
        names, board = ShownNames.of(visible.setup), self._board(notification)
        return _as_posts(kind, lines, names, board, buttons)

    def write_season(
        self,
        season: SeasonState,
        viewer: Viewer,
        message: SeasonNews | RemarkMessage,
        fmt: Format,
        at: datetime,
    ) -> list[OutboxMessage]:
        url = f"{self._base_url}/seasons/{season.id}"
        if fmt == "json":
            heading = Heading(
                game=None,
                title=season.name,
                season=season.id,
                revision=None,
                player=viewer.seat,
                url=url,
            )
            return _as_json(message.TYPE, heading, message, at)
        if isinstance(message, SeasonNews):
            what, lines = "news", list(season_lines(message, viewer.seat, url))
        else:
            what, lines = remark_lines(message, url)
        titles = (season.name, *(each.title for each in season.matches))
        shown = ShownNames(season.names, (*titles, *season.seats, *season.substitutes.values()))
        return _as_posts(message.TYPE, [title(season.name, what), *lines], shown) if lines else []

    def _board(self, notification: Notification) -> str | None:
        """A plug-in's picture that fails must not undo the command, or hold back the words."""
        visible = notification.visible
        if notification.board is None:
            return None
        try:
            match = self._rules.get(visible.setup.match, visible.setup.rules_version)
            return picture(match, visible, notification.board)
        except Exception:
            log.exception("picture_failed")
            return None


def _as_json(kind: str, heading: Heading, message: Model, at: datetime) -> list[OutboxMessage]:
    data = heading.model_dump(mode="json") | message.model_dump(mode="json")
    body = {"type": kind, "timestamp": at.isoformat(), "data": data}
    return [OutboxMessage(kind, json.dumps(body))]


def _as_posts(
    kind: str,
    lines: Iterable[str],
    names: ShownNames,
    board: str | None = None,
    buttons: Sequence[Json] = (),
) -> list[OutboxMessage]:
    shown = names.escaped(markup.escape)
    lines = (each if markup.is_quoted(each) else shown(each) for each in lines)
    *first, last = map(markup.post, markup.split(lines))
    last |= {"components": [row(*buttons)]} if buttons else {}
    posts = [OutboxMessage(kind, json.dumps(each)) for each in first]
    return [*posts, OutboxMessage(kind, json.dumps(last), board)]
