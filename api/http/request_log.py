"""Gives each request an id, and logs and counts it once. The path is logged as its route."""

import time

import structlog
from flask import Flask, Response, g, request

from api.http.context import dealer, metrics

log = structlog.get_logger()


def log_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_finish)


def _begin() -> None:
    g.began = time.perf_counter()
    g.request_id = request_id = dealer().entropy.id()
    structlog.contextvars.bind_contextvars(request_id=request_id)


def _finish(response: Response) -> Response:
    seconds = time.perf_counter() - g.began
    method, rule, status = request.method, request.url_rule, response.status_code
    route = rule.rule if rule else None
    response.headers.add("X-Request-ID", g.request_id)
    metrics().count_request(method, route, status, seconds)
    known = {}
    if visitor := g.get("visitor"):
        known["game"] = visitor.game_id
    if status >= 400 and (code := g.get("problem")):
        known["code"] = code
    ms = round(seconds * 1000, 1)
    log.info("request", method=method, route=route, status=status, ms=ms, **known)
    structlog.contextvars.unbind_contextvars("request_id")
    return response
