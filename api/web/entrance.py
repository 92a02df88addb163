"""Where a game's or a season's public address leads, and how its pages learn of a change."""

from contextlib import suppress

from flask import Response, g, redirect
from werkzeug import Response as AnyResponse

from api.http.context import dealer
from api.http.event_streams import event_stream
from api.web import cookies
from api.web.context import HOST, PLAY, WATCH
from api.web.game.context import ANY_ROLE, GameContext
from api.web.game.watching import watch_page
from api.web.season.context import SEASON_ANY_ROLE, page_context
from api.web.season.overview import season_page
from api.web.site import digest_reply, site
from domain.errors import Forbidden, Unauthenticated


@site.get("/games/<game_id>")
@site.get("/seasons/<season_id>")
def entrance() -> str | AnyResponse:
    """The public page, unless this browser plays there or hosts."""
    for role in (PLAY, HOST):
        g.url_parts["role"] = role
        with suppress(Forbidden, Unauthenticated):
            return redirect(page_context().url(), 303)
    g.url_parts["role"] = WATCH
    return season_page() if g.url_parts["season_id"] else watch_page()


@site.get(f"{ANY_ROLE}/stream")
@site.get(f"{SEASON_ANY_ROLE}/stream")
def stream() -> Response:
    here, subscriptions = page_context(), dealer().streams.subscriptions
    session = cookies.session_of(here.caller) if here.caller else None
    if isinstance(here, GameContext):
        return event_stream(subscriptions.to_game(here.visitor, session))
    return event_stream(subscriptions.to_season(here.caller, here.id, session))


@site.get(f"{ANY_ROLE}/pulse")
@site.get(f"{SEASON_ANY_ROLE}/pulse")
def pulse() -> Response:
    return digest_reply(page_context().digest)
