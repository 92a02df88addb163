"""Every error as an RFC 9457 problem document."""

import json
from http import HTTPStatus
from typing import Any

import structlog
from flask import Response, g
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from werkzeug.exceptions import HTTPException

from application.json_text import MalformedJson
from domain import errors
from domain.parsing import describe
from domain.typed.reader import Suggestion
from infrastructure.storage.database import UNAVAILABLE

log = structlog.get_logger()

MEDIA_TYPE = "application/problem+json"

_STATUSES = {
    MalformedJson: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Invalid: 422,
}


class Problem(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str
    title: str
    status: int
    code: str
    detail: str
    suggestion: Suggestion | None = Field(
        default=None, description="With `unreadable_move`: a reading for the sender to confirm"
    )


def status_of(refusal: errors.Refusal) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(refusal, kind))


def document(status: int, code: str, detail: str, **extra: Any) -> str:
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    return json.dumps(body | extra)


def problem(status: int, code: str, detail: str, **extra: Any) -> Response:
    g.problem = code
    response = Response(document(status, code, detail, **extra), status, content_type=MEDIA_TYPE)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def invalid_parameters(error: ValidationError) -> Response:
    return problem(422, "invalid_request", describe(error, "The request"))


def as_problem(error: Exception) -> Response:
    if isinstance(error, errors.Refusal):
        if error.__cause__:
            log.error("refused_after_error", code=error.code, exc_info=error.__cause__)
        return problem(status_of(error), error.code, error.detail, **error.extra)
    if isinstance(error, HTTPException):
        if isinstance(error.response, Response):
            return error.response
        code = error.name.lower().replace(" ", "_")
        response = problem(error.code or 500, code, error.description or error.name)
        response.headers.extend((k, v) for k, v in error.get_headers() if k != "Content-Type")
        return response
    log.error("request_failed", exc_info=error)
    if isinstance(error, UNAVAILABLE):
        response = problem(503, "storage_unavailable", "The database is unavailable. Try again.")
        response.headers["Retry-After"] = "2"
        return response
    return problem(500, "internal_error", "Dealer failed. The server's log has the request's id.")
