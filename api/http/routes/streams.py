"""Following a game or a season."""

from flask import Response, g
from pydantic import BaseModel, Field

from api.http.context import caller, dealer, visitor
from api.http.event_streams import event_stream
from api.http.parameters import GamePath
from api.http.routes.season.views import SeasonPath
from api.http.routing import EVENT_STREAM, Routes, Who

routes = Routes("Streams")


class StreamQuery(BaseModel):
    etag: str | None = Field(
        default=None,
        description="The ETag of the view that you hold. If the view has changed since, an event "
        "comes at once. A `Last-Event-ID` header does the same, and takes precedence",
    )


@routes.get("/games/<game_id>/stream", Who.ANYONE, EVENT_STREAM)
def follow_game(path: GamePath, query: StreamQuery) -> Response:
    """Server-sent events: one whenever the caller's view of the game changes

    An event's data is `{"etag": ...}`, the view's new ETag. Read the game again for the rest.
    """
    return event_stream(dealer().streams.subscriptions.to_game(visitor(), g.token))


@routes.get("/seasons/<season_id>/stream", Who.ANYONE, EVENT_STREAM)
def follow_season(path: SeasonPath, query: StreamQuery) -> Response:
    """Server-sent events: one whenever the caller's view of the season changes"""
    return event_stream(dealer().streams.subscriptions.to_season(caller(), path.season_id, g.token))
