"""One route's description: its parameters, its body and its answers."""

import functools
import inspect
import re
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from typing import get_type_hints

from pydantic import BaseModel

from api.http import problems
from api.http.description.events import stream_event
from api.http.description.schemas import JSON_OBJECT, Schemas, Untitled, Use
from api.http.idempotency import MAX_KEY_LENGTH
from api.http.parameters import ViewAsQuery
from api.http.routing import EVENT_STREAM, JSON, Route, Who
from domain.model import Json

_READ_BY_HAND = {"read_game": {"query": ViewAsQuery}}
_TAKE_A_FILE = {"attach_picture", "preview_sheet", "enter_sheet", "preview_scores", "enter_scores"}

_BYTES = "application/octet-stream"
_TEXT = {"type": "string"}
_FILE = {"type": "string", "format": "binary"}
_FORM = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
_PROBLEM: Use = (problems.Problem, "serialization")

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A retry with the same key and token gets the first reply, and does nothing",
    "schema": _TEXT | {"maxLength": MAX_KEY_LENGTH},
}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "An earlier answer's ETag. If the body would be the same, the answer is 304",
    "schema": _TEXT,
}
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "The last `id` received. If the view has changed since, an event comes at once",
    "schema": _TEXT,
}
_ETAG = {"ETag": {"description": "For If-None-Match", "required": True, "schema": _TEXT}}
_RETRY_AFTER = {"Retry-After": {"description": "With 429 or 503: seconds", "schema": _TEXT}}


def models_of(route: Route) -> Iterator[Use]:
    yield _PROBLEM
    if body := _takes(route).get("body"):
        yield body, "validation"
    if isinstance(route.reply, type):
        yield route.reply, "serialization"


def operation(route: Route, path: str, tag: str, schemas: Schemas) -> Json:
    name, takes = route.view.__name__, _takes(route)
    summary, _, more = (inspect.getdoc(route.view) or "").partition("\n")
    parameters = _parameters(path, takes)
    answer = {"description": HTTPStatus(route.status).phrase, "content": _content(route, schemas)}
    refused = {
        "description": "Refused, with the cause",
        "content": {problems.MEDIA_TYPE: {"schema": schemas.refs[_PROBLEM]}},
    }
    responses: Json = {
        str(route.status): answer,
        "422": refused,
        "default": refused | {"headers": _RETRY_AFTER},
    }
    if route.method == "post":
        parameters.append(_IDEMPOTENCY_KEY)
    elif route.reply == EVENT_STREAM:
        parameters.append(_LAST_EVENT_ID)
    elif route.method == "get":
        parameters.append(_IF_NONE_MATCH)
        answer["headers"] = _ETAG
        responses["304"] = {"description": "Unchanged since that ETag", "headers": _ETAG}
    described: Json = {
        "operationId": name,
        "tags": [tag],
        "summary": summary,
        "description": f"{more.strip()}\n\nFor {route.who.value}.".lstrip(),
        "security": [{"token": []}, *([{}] if route.who is Who.ANYONE else [])],
        "parameters": parameters,
        "responses": responses,
    }
    if "body" in takes:
        described["requestBody"] = _body({JSON: schemas.refs[takes["body"], "validation"]})
    elif name in _TAKE_A_FILE:
        form = schemas.add("FileForm", _FORM)
        described["requestBody"] = _body({_BYTES: _FILE, "multipart/form-data": form})
    return described


def _takes(route: Route) -> dict[str, type[BaseModel]]:
    return get_type_hints(route.view) | _READ_BY_HAND.get(route.view.__name__, {})


def _parameters(path: str, takes: dict[str, type[BaseModel]]) -> list[Json]:
    """A part of the path that the view does not ask for is text."""
    asked = {each["name"]: each for each in _read(takes["path"], "path")} if "path" in takes else {}
    plain = {"in": "path", "required": True, "schema": _TEXT}
    parts = [asked.get(name, {"name": name} | plain) for name in re.findall("{(.+?)}", path)]
    return [*parts, *(_read(takes["query"], "query") if "query" in takes else ())]


@functools.cache
def _read(model: type[BaseModel], place: str) -> Sequence[Json]:
    whole = model.model_json_schema(schema_generator=Untitled)
    parameters = []
    for name, schema in whole["properties"].items():
        said = {"description": schema.pop("description")} if "description" in schema else {}
        if schema.get("anyOf", [])[1:] == [{"type": "null"}]:
            # A URL cannot say null: the parameter is left out.
            schema = schema["anyOf"][0]
        required = name in whole.get("required", ())
        parameters.append(
            {"name": name, "in": place, "required": required, "schema": schema} | said
        )
    return parameters


def _body(kinds: dict[str, Json]) -> Json:
    return {"required": True, "content": {kind: {"schema": each} for kind, each in kinds.items()}}


def _content(route: Route, schemas: Schemas) -> Json:
    if isinstance(route.reply, type):
        return {JSON: {"schema": schemas.refs[route.reply, "serialization"]}}
    if route.reply == JSON:
        return {JSON: {"schema": JSON_OBJECT}}
    if route.reply == EVENT_STREAM:
        # OpenAPI 3.1 leaves it open whether this describes each event or the whole text.
        return {EVENT_STREAM: {"schema": {"anyOf": [stream_event(schemas), _TEXT]}}}
    kinds = [route.reply] if isinstance(route.reply, str) else route.reply
    if all(kind.startswith("text/") for kind in kinds):
        return {kind: {"schema": _TEXT} for kind in kinds}
    # A generator drops an answer whose types it does not know, and all of them know this one.
    return {kind: {"schema": _FILE} for kind in (*kinds, _BYTES)}
