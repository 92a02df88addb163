"""Gives each request an id, and logs and counts it once. The path is logged as its route."""

import time

import structlog
from flask import Flask, Response, g, request

from application.ports import Entropy
from infrastructure.metrics import Metrics

log = structlog.get_logger()


def log_requests(app: Flask, entropy: Entropy, metrics: Metrics) -> None:
    @app.before_request
    def begin() -> None:
        request_id = entropy.id()
        g.began = request_id, time.perf_counter()
        structlog.contextvars.bind_contextvars(request_id=request_id)

    @app.after_request
    def finish(response: Response) -> Response:
        noted = vars(g)  # Each use of `g` or `request` itself costs several calls.
        request_id, began = noted["began"]
        seconds = time.perf_counter() - began
        method, rule, status = request.method, request.url_rule, response.status_code
        route = rule.rule if rule else None
        response.headers.add("X-Request-ID", request_id)
        metrics.count_request(method, route, status, seconds)
        known = {}
        if visitor := noted.get("visitor"):
            known["game"] = visitor.game_id
        if status >= 400 and (code := noted.get("problem")):
            known["code"] = code
        ms = round(seconds * 1000, 1)
        log.info("request", method=method, route=route, status=status, ms=ms, **known)
        structlog.contextvars.unbind_contextvars("request_id")
        return response
