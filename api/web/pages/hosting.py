"""A host's running of the open phase: who has moved, the clock, closing and publishing."""

from datetime import timedelta

from flask import request
from werkzeug import Response

from api.http.context import dealer
from api.web.forms import answers, done, fill, or_back_to
from api.web.move_entry import move_entry, send_posted
from api.web.pace_form import Moment, length_fields, seconds_of
from api.web.rendering import render
from api.web.room import AS_HOST, room
from api.web.site import site
from api.web.standings import overview
from domain.errors import Conflict
from domain.model import Json
from domain.names import check_seated
from domain.rules.form import Answers, ChooseOne, Field, Form, Option, Tick, When, options_of
from domain.rules.schema_form import spoken
from projections.views import HostView

_WAYS = (Option("extend", "Add time"), Option("set", "Set a time"))
_DEADLINE = Form(
    (
        ChooseOne("way", "Change the deadline", _WAYS, default="extend"),
        *length_fields("Add", (When("way", ("extend",)),)),
        Moment("deadline", "New deadline", help="In your own time", when=(When("way", ("set",)),)),
    )
)
_CLOSED = {
    "published": "{} is resolved, and the players can see it.",
    "held": "{} is resolved. Review it, and then publish it.",
    "failed": "",
}


@site.get(AS_HOST)
def host_page() -> str:
    here = room()
    view = here.host_view
    is_open = view.phase is not None and view.phase.status != "closed"
    has_clock = view.phase is not None and is_open and not view.phase.waits_for_host
    return render(
        "host.html",
        movers=list(here.sight.phases[-1].opening.choices) if view.phase else [],
        decision=fill("decision", _decision_form(view)) if is_open else None,
        deadline=fill("deadline", _DEADLINE) if has_clock else None,
        **overview(here),
    )


@site.post(f"{AS_HOST}/close")
@or_back_to(host_page)
def close_phase() -> Response:
    here = room()
    decision = answers("decision", _decision_form(here.host_view))
    progress = dealer().conduct.close(here.visitor, _phase(), decision)
    return done(here.url(), _CLOSED[progress.outcome].format(spoken(progress.phase)))


@site.post(f"{AS_HOST}/publish")
@or_back_to(host_page)
def publish_outcome() -> Response:
    progress = dealer().conduct.publish(room().visitor, _phase())
    return done(room().url(), _CLOSED[progress.outcome].format(spoken(progress.phase)))


@site.post(f"{AS_HOST}/deadline")
@or_back_to(host_page)
def move_deadline() -> Response:
    here, asked = room(), answers("deadline", _DEADLINE, bad_deadline="deadline")
    to = asked.get("deadline") or timedelta(seconds=seconds_of(asked))
    dealer().conduct.move_deadline(here.visitor, _phase(), to)
    return done(here.url(), "The deadline has moved.")


@site.post(f"{AS_HOST}/pause")
@or_back_to(host_page)
def pause_game() -> Response:
    dealer().conduct.pause(room().visitor)
    return done(room().url(), "The clock is stopped. Players can still send moves.")


@site.post(f"{AS_HOST}/resume")
@or_back_to(host_page)
def resume_game() -> Response:
    dealer().conduct.resume(room().visitor)
    return done(room().url(), "The clock is running.")


@site.post(f"{AS_HOST}/final")
@or_back_to(host_page)
def declare_final() -> Response:
    dealer().adjudication.declare_final(room().visitor, request.form.get("reveal") == "yes")
    return done(room().url(), "The game is final. Players can now download its proof.")


@site.get(f"{AS_HOST}/move")
def enter_move_page() -> str:
    here, seat = room(), request.values.get("player", "")
    check_seated([seat], here.view.players)
    sent = here.host_view.submissions.get(seat)
    entry = move_entry(here, seat, sent.move if sent else None)
    if entry is None and request.method == "GET":
        raise Conflict("no_move", f"{seat} has no move to make now.")
    return render("enter_move.html", room=here, entry=entry) if entry else host_page()


@site.post(f"{AS_HOST}/move")
@or_back_to(enter_move_page)
def enter_move() -> Response:
    here = room()
    accepted = send_posted(here)
    words = here.in_words(accepted.move, accepted.phase)
    return done(here.url(), f"Entered for {accepted.player}: {words}")


def _phase() -> str:
    return request.form.get("phase", "")


def _decision_form(view: HostView) -> Form:
    needed = view.phase is not None and view.phase.waits_for_host
    fields: list[Field] = [
        Tick(key, f"{spoken(key)} the match with this phase")
        if values == [True]
        else ChooseOne(key, spoken(key), options_of(values), optional=not needed)
        for key, values in (view.decision or {}).items()
    ]
    ticks = {each.name for each in fields if isinstance(each, Tick)}

    def decision(given: Answers) -> Json:
        return {key: value for key, value in given.items() if value or key not in ticks}

    return Form(tuple(fields), decision)
