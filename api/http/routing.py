"""Declares a route once: who may call it, and what it answers."""

import functools
import hashlib
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from flask import Response, g, request
from flask_openapi import APIBlueprint
from pydantic import BaseModel

from api.http.context import dealer
from api.http.idempotency import once
from application.accounts import callers
from domain.errors import Unauthenticated

View = TypeVar("View", bound=Callable[..., object])

JSON = "application/json"
EVENT_STREAM = "text/event-stream"


class Who(Enum):
    ANYONE = "anyone"
    TOKEN = "a host or a player"
    PLAYER = "a player"
    HOST = "a host"
    ADMINISTRATOR = "the administrator"


class Route(NamedTuple):
    """What `api.http.description` is made from."""

    method: str
    path: str
    who: Who
    reply: type[BaseModel] | str | Sequence[str]
    status: int
    view: Callable[..., object]


class Routes:
    """A group of routes. A view returns a model, JSON text, or a response of its own."""

    def __init__(self, name: str, prefix: str = "/v1") -> None:
        self.name, self.prefix = name, prefix
        self.declared: list[Route] = []
        key = name.lower().replace(" ", "_")
        self.blueprint = APIBlueprint(key, __name__, url_prefix=prefix, doc_ui=False)
        self.get = functools.partial(self._route, "get")
        self.post = functools.partial(self._route, "post")
        self.put = functools.partial(self._route, "put")
        self.delete = functools.partial(self._route, "delete")

    def _route(
        self,
        method: str,
        path: str,
        who: Who,
        reply: type[BaseModel] | str | Sequence[str],
        status: int = 200,
    ) -> Callable[[View], View]:
        """`reply` is the answer's model, or its media types if it is not JSON."""

        def declare(view: View) -> View:
            @functools.wraps(view)
            def answer(*args: Any, **kwargs: Any) -> Response:
                def act() -> Response:
                    return _response(view(*args, **kwargs), status)

                return (
                    once(act) if method == "post" else _tagged(act()) if method == "get" else act()
                )

            answer.__dict__["who"] = who
            getattr(self.blueprint, method)(path)(answer)
            self.declared.append(Route(method, path, who, reply, status, view))
            return view

        return declare


def identify() -> callers.Caller:
    """Whose bearer token the request carries. It is looked up once."""
    if "bearer" in (noted := vars(g)):
        known: callers.Caller = noted["bearer"]
        return known
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme and (scheme.lower() != "bearer" or not token.strip()):
        raise Unauthenticated("unknown_token", "Send the token as 'Authorization: Bearer TOKEN'.")
    noted["token"] = token = token.strip() or None
    noted["bearer"] = caller = dealer().access.identify(token)
    return caller


def admit(who: Who) -> None:
    """Settles who is calling before the body is read, so that a stranger learns nothing of it."""
    g.caller = caller = identify()
    if game_id := (request.view_args or {}).get("game_id"):
        g.visitor = dealer().access.visit(caller, game_id)
    match who:
        case Who.TOKEN:
            callers.require_token(caller)
        case Who.PLAYER if not isinstance(caller, callers.SeatHolder):
            raise callers.turned_away(caller, who.value)
        case Who.HOST:
            callers.require_host(caller)
        case Who.ADMINISTRATOR:
            callers.require_administrator(caller)


def _response(answer: object, status: int) -> Response:
    if isinstance(answer, Response):
        return answer
    body = answer.model_dump_json() if isinstance(answer, BaseModel) else str(answer)
    return Response(body, status, content_type=JSON)


def _tagged(response: Response) -> Response:
    """The ETag is a digest of this viewer's own body, so it moves only when that does."""
    if response.status_code != 200 or (response.is_streamed and response.mimetype == EVENT_STREAM):
        return response
    etag = hashlib.sha256(response.get_data()).hexdigest()
    headers = {"ETag": f'"{etag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(etag):
        return Response(status=304, headers=headers)
    for name, value in headers.items():
        response.headers.add(name, value)
    return response
