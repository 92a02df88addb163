"""Gives each request an id, and logs one line for it. The path is logged as its route."""

import time

import structlog
from flask import Flask, Response, g, request

from api.http.context import dealer

log = structlog.get_logger()


def log_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_finish)


def _begin() -> None:
    g.began = time.perf_counter()
    g.request_id = dealer().entropy.id()
    structlog.contextvars.bind_contextvars(request_id=g.request_id)


def _finish(response: Response) -> Response:
    response.headers["X-Request-ID"] = g.request_id
    known = {"game": g.visitor.game_id if "visitor" in g else None, "code": g.get("problem")}
    log.info(
        "request",
        method=request.method,
        route=request.url_rule.rule if request.url_rule else None,
        status=response.status_code,
        ms=round((time.perf_counter() - g.began) * 1000, 1),
        **{key: value for key, value in known.items() if value},
    )
    structlog.contextvars.unbind_contextvars("request_id")
    return response
