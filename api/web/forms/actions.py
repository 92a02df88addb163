"""The one way in which a form is taken: once, only while it is fresh, and with a redirect."""

import functools
import hashlib
import hmac
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flask import g, redirect, request
from werkzeug import Response

from api.http.bodies import MAX_BODY_BYTES
from api.http.context import dealer
from api.http.problems import status_of
from api.web import cookies
from api.web.forms import filling
from api.web.forms.outcomes import SENT, Outcome, recalled
from api.web.forms.tickets import Basis, Values, nearest_page, page_sent_from, this_page
from api.web.site import FormTooLarge, in_a_browser, site
from domain.errors import Conflict, Forbidden, Invalid, Refusal, Unauthenticated
from domain.model import Json

_NOT_DONE = "Nothing was done. Look the page over, and try again if you still mean to."
_OVERTAKEN = "That form was taken the first time that it was sent. Things have changed since."


@dataclass(frozen=True)
class Done:
    url: str
    words: str
    shown: Json = field(default_factory=dict)
    keeps_input: bool = False
    """Whether `url` is to show the form again as it was sent."""


class Again(Exception):
    """Shows the form again as it was sent, having done nothing: for a preview, or for faults."""


class Stale(Conflict):
    def __init__(self, changed: str) -> None:
        super().__init__("stale_form", f"{changed} {_NOT_DONE}")


Handler = Callable[..., Done]


def done(url: str, words: str, **shown: Any) -> Done:
    """Where to go, what to say there, and any JSON that the page should get from `shown`."""
    return Done(url, words, shown)


def action(
    *rules: str, rests_on: Basis, prepare: Callable[[], object] | None = None
) -> Callable[[Handler], Handler]:
    """Routes a form to its handler, which runs in one transaction with the storing of its outcome.

    `prepare` is for slow work, such as a network call. It runs first, outside any lock, and the
    handler is given what it returns.
    """

    def declare(handler: Handler) -> Handler:
        @functools.wraps(handler)
        def take(**arguments: Any) -> Response:
            return _Sending(rests_on, arguments).answer(handler, prepare)

        take.__dict__["rests_on"] = rests_on
        for rule in rules:
            site.add_url_rule(rule, view_func=take, methods=["POST"])
        return handler

    return declare


def is_confirming() -> bool:
    return filling.sent("do") == ["confirm"]


def confirm(digest: str, changed: str) -> None:
    """Lets the handler go on only if the form confirms the preview that has this digest."""
    if not is_confirming():
        raise Again
    if request.form.get("digest") != digest:
        raise Stale(changed)


def even_if_refused(record: Callable[[], object]) -> None:
    """A refusal undoes all that the handler wrote. This is then run with the storing of it."""
    g.setdefault("records", []).append(record)


@site.errorhandler(413)
def _too_large(error: Exception) -> Response:
    """The form was never read. The page's script says so itself, and so keeps the input."""
    why = f"that is larger than {(request.max_content_length or MAX_BODY_BYTES) >> 20} MB"
    words = f"Not sent: {error.description if isinstance(error, FormTooLarge) else why}."
    if "Prefer" in request.headers or not cookies.form_secret():
        return Response(words, 413, mimetype="text/plain")
    return _turn_away(nearest_page(), 413, words)


def _turn_away(page: str, status: int, words: str) -> Response:
    key, outcome = secrets.token_hex(16), Outcome(to=page, status=status, refused=words)
    dealer().replies.keep(cookies.form_secret(), key, b"", outcome.model_dump_json().encode())
    return _onward(outcome, key)


def _onward(outcome: Outcome, key: str) -> Response:
    query = f"{'&' if '?' in outcome.to else '?'}{SENT}={key}"
    return redirect(outcome.to + (query if outcome.has_more_to_show else ""), 303)


class _Sending:
    def __init__(self, basis: Basis, arguments: dict[str, Any]) -> None:
        self._basis = basis
        self._arguments = arguments
        self._values: Values = request.form.to_dict() | arguments
        self._key = _key()
        self._is_repeat = True

    def answer(self, handler: Handler, prepare: Callable[[], object] | None) -> Response:
        try:
            outcome = recalled(self._key) or self._attempt(handler, prepare)
        except (Refusal, Again) as stop:
            g.pop("cookies", None)
            if isinstance(stop, Unauthenticated | Forbidden) and "page" not in request.form:
                # It came from none of our pages, so there is none to go back to.
                raise
            outcome = self._once(functools.partial(_not_done, stop))
        g.cookies = dict(outcome.cookies)
        if self._is_repeat and outcome.left not in (None, self._digest_now()):
            # What it said and showed then may no longer be true.
            g.pop("cookies")
            return _turn_away(outcome.to, 409, _OVERTAKEN)
        return _onward(outcome, self._key)

    def _attempt(self, handler: Handler, prepare: Callable[[], object] | None) -> Outcome:
        prepared = [prepare()] if prepare else []

        def act() -> Outcome:
            g.pop("here", None)
            if request.form.get("seen") != self._basis.digest(self._values):
                raise Stale(self._basis.changed or "That page is out of date.")
            result = handler(*prepared, **self._arguments)
            cookies.say_next(result.words)
            return Outcome(
                to=result.url,
                holders=cookies.holders(),
                cookies=g.cookies,
                left=self._digest_now(),
                shown=result.shown,
                typed=filling.typed_but_for_secrets() if result.keeps_input else {},
            )

        return self._once(act, *_locks())

    def _once(self, act: Callable[[], Outcome], *locks: str) -> Outcome:
        def packed() -> bytes:
            with dealer().database.atomic(*locks):
                outcome = act()
            self._is_repeat = False
            return outcome.model_dump_json().encode()

        stored = dealer().replies.once(cookies.form_secret(), self._key, b"", packed)
        return Outcome.model_validate_json(stored)

    def _digest_now(self) -> str:
        g.pop("here", None)
        try:
            return self._basis.digest(self._values)
        except Refusal:
            return ""


def _not_done(stop: Refusal | Again) -> Outcome:
    for record in g.pop("records", ()):
        record()
    refused, status, shown = None, 200, {}
    if isinstance(stop, Refusal):
        g.problem, status, shown = stop.code, status_of(stop), {"refusal": stop.extra}
        is_about_input = isinstance(stop, Invalid | Conflict) and not isinstance(stop, Stale)
        if not (is_about_input and filling.blame_last_read(stop)):
            refused = in_a_browser(stop.code, stop.detail)
    faults, holders = filling.faults(), cookies.holders()
    return Outcome(
        to=page_sent_from(),
        holders=holders,
        status=status,
        shown=shown,
        refused=refused,
        faults=faults,
        # A stranger cannot have the server keep whatever they send.
        typed=filling.typed_but_for_secrets() if holders else {},
        files=filling.uploads() if holders else {},
    )


def _key() -> str:
    """Of all that was sent, so that a form which was edited after going Back is another."""
    files = {key: hashlib.sha256(f.content).hexdigest() for key, f in filling.uploads().items()}
    sent = json.dumps([this_page(), dict(request.form.lists()), files], sort_keys=True)
    return hmac.digest(cookies.form_secret().encode(), sent.encode(), "sha256")[:16].hex()


def _locks() -> list[str]:
    """Those that the command will take, so that nothing changes between the check and the act."""
    if game_id := g.url_parts["game_id"]:
        return [*filter(None, [dealer().access.game(game_id).season]), game_id]
    return [g.url_parts["season_id"] or "forms"]
