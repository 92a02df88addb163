"""The blueprint that holds every page, and what it does around each request."""

import hashlib
from http import HTTPStatus

from flask import Blueprint, Response, g, redirect, request
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import MethodNotAllowed, RequestEntityTooLarge

from api.http import problems
from api.web import cookies
from api.web.forms import filling, outcomes
from api.web.forms.tickets import nearest_page
from api.web.rendering import render
from domain.errors import Forbidden

site = Blueprint("pages", __name__, static_folder="static", static_url_path="/static")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
MOST_INPUTS = 10_000
"""The builder of the largest own match has about 4,500."""
MOST_FROM_A_PLAYER = 100_000
"""Characters. A refused form is kept, so that it can be shown again."""
_HEADINGS = {
    401: "You are not signed in for this",
    403: "That is not open to you",
    404: "There is nothing here",
    409: "That cannot be done now",
    413: "That is too large",
    422: "That did not work",
    429: "Too many requests",
}
_IN_A_BROWSER = {
    "token_required": "Open the private link that you were sent, or paste it on the sign-in page."
    " If it has stopped working, ask for a new one.",
    "other_game": "You are signed in, but not as one of this game's hosts or players.",
    "other_season": "You are signed in, but not as one of this season's hosts or players.",
    "not_found": "Check the address, or ask your host for the link again.",
}


class FormTooLarge(RequestEntityTooLarge):
    pass


def digest_reply(current: str) -> Response:
    """For a page that polls: the digest of what it shows, as an ETag and nothing more."""
    same = request.if_none_match.contains_weak(current)
    return Response(status=304 if same else 204, headers={"ETag": f'"{current}"'})


@site.url_value_preprocessor
def _take_url_parts(_: str | None, values: dict[str, str] | None) -> None:
    """Pages ask `game_context()` where they are, so they take no such arguments."""
    g.url_parts = {key: (values or {}).pop(key, None) for key in ("game_id", "season_id", "role")}


@site.before_request
def _refuse_forgeries() -> None:
    if request.method == "POST":
        request.max_form_parts = MOST_INPUTS
        request.max_form_memory_size = request.max_content_length
        from_here = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
        if not (from_here and cookies.is_own_form(request.form.get("csrf", ""))):
            detail = "That form did not come from this site, or cookies are off. Reload and retry."
            raise Forbidden("forged_form", detail)
        _check_size()


def _check_size() -> None:
    inputs = list(request.form.items(multi=True))
    if len(inputs) > MOST_INPUTS:
        raise FormTooLarge(f"a form can have {MOST_INPUTS:,} inputs")
    size = sum(len(key) + len(text) for key, text in inputs)
    size += (request.content_length or 0) if request.files else 0
    if size > MOST_FROM_A_PLAYER and not cookies.host():
        raise FormTooLarge(f"this form can hold {MOST_FROM_A_PLAYER:,} characters")


@site.before_request
def _only_say_where() -> Response | None:
    """The script that sends a form needs only to learn where it leads, and then goes there."""
    is_asking = request.method == "GET" and request.headers.get("Prefer") == "return=minimal"
    return Response(status=204) if is_asking else None


@site.after_request
def _protect(response: Response) -> Response:
    if response.status_code == 200 and "outcome" in g:
        status = outcomes.arrived().status
        response.status_code = 422 if status == 200 and filling.faults() else status
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers["X-Robots-Tag"] = "noindex"
    cookies.write(response)
    return response


@site.errorhandler(Exception)
def _as_page(error: Exception) -> Response:
    response = problems.as_problem(error)
    problem, status = response.get_json(), response.status_code
    page = render(
        "problem.html",
        heading=_HEADINGS.get(status, HTTPStatus(status).phrase),
        detail=in_a_browser(problem["code"], problem["detail"]),
        status=status,
        may_join=problem["code"] in ("other_game", "other_season") and _is_administrator(),
    )
    response.set_data(page)
    response.mimetype = "text/html"
    return response


@site.app_errorhandler(404)
@site.app_errorhandler(405)
def _no_such_route(error: Exception) -> AnyResponse:
    """A browser that matches no route gets a page, and a program its problem document."""
    if request.path.startswith("/v1/") or "text/html" not in request.headers.get("Accept", ""):
        return problems.as_problem(error)
    if request.method == "GET" and isinstance(error, MethodNotAllowed):
        return redirect(nearest_page(), 303)
    return _protect(_as_page(error))


def _is_administrator() -> bool:
    return bool((host := cookies.host()) and host.is_administrator)


def in_a_browser(code: str, detail: str) -> str:
    return _IN_A_BROWSER.get(code, detail)


def digest(view_json: str) -> str:
    return hashlib.sha256(view_json.encode()).hexdigest()
