"""The public page, and what every role has beside its own: rules, changes and the pulse."""

from flask import Response, g, request
from werkzeug import Response as AnyResponse

from api.http.context import dealer
from api.web import cookies
from api.web.forms import done
from api.web.rendering import render
from api.web.room import ANY_ROLE, HOST, PLAY, WATCH, number_asked, room
from api.web.site import pulse, site
from api.web.standings import overview
from application.reading import Lens
from domain.errors import Forbidden


@site.get("/games/<game_id>")
def game_page() -> str | AnyResponse:
    """The public page, unless this browser plays in the game or hosts it."""
    game = dealer().access.game(g.place["game_id"])
    seat = cookies.seat(game.id, game.season)
    if seat and seat.seat in game.players:
        return done(f"/games/{game.id}/{PLAY}")
    try:
        if dealer().access.visit(cookies.host(), game.id).viewer.is_host:
            return done(f"/games/{game.id}/{HOST}")
    except Forbidden:
        pass
    g.place["role"] = WATCH
    return watch_page()


@site.get("/games/<game_id>/<any(watch):role>")
def watch_page() -> str:
    return render("watch.html", **overview(room()))


@site.get(f"{ANY_ROLE}/pulse")
def game_pulse() -> Response:
    return pulse(room().digest)


@site.get(f"{ANY_ROLE}/rules")
def rules_page() -> str:
    here = room()
    has_rules = here.match is None or here.match.rules_text
    text = dealer().reading.rules_page(here.visitor) if has_rules else None
    return render("rules.html", room=here, text=text)


@site.get(f"{ANY_ROLE}/changes")
def changes_page() -> str:
    here, reading, eye = room(), dealer().reading, request.args.get("as") or None
    new = number_asked("to") or here.view.revision
    old = number_asked("from") or max(new - 1, 1)
    return render(
        "changes.html",
        room=here,
        old=old,
        new=new,
        eye=eye,
        changes=reading.changes(here.visitor, old, new, eye),
        sights=[reading.sight(here.visitor, Lens(number, eye)) for number in (new, old)],
    )
