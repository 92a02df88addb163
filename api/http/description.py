"""Completes the OpenAPI description with what no route's signature says."""

import functools
import json
from importlib.metadata import version
from typing import Any

from flask_openapi import APIBlueprint, Info, OpenAPI, Tag

from api.http import problems
from api.http.routing import MAX_KEY_LENGTH, Routes, Who
from domain.model import Json, Model
from domain.rules.match import Catalogue

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A retry with the same key gets the first reply, and does nothing",
    "schema": {"type": "string", "maxLength": MAX_KEY_LENGTH},
}
_FILE = {"type": "string", "format": "binary"}
_UPLOAD = {
    "required": True,
    "content": {
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}}},
        "application/octet-stream": {"schema": _FILE},
    },
}
_TAKE_AN_UPLOAD = ("attach_picture", "preview_sheet", "enter_sheet")
_PROBLEM = {"schema": {"$ref": "#/components/schemas/Problem"}}
_REFUSED = {"description": "Refused, with the cause", "content": {problems.MEDIA_TYPE: _PROBLEM}}


def described(group: Routes) -> APIBlueprint:
    blueprint = APIBlueprint(
        "group", __name__, url_prefix=group.prefix, abp_tags=[Tag(name=group.name)]
    )
    for method, path, who, reply, status, view in group.declared:
        responses: dict[int | str, Any] = {status: reply, "default": _REFUSED, 422: _REFUSED}
        if not isinstance(reply, type):
            kinds = [reply] if isinstance(reply, str) else reply
            responses[status] = {"content": {kind: {"schema": {}} for kind in kinds}}
        if method == "get":
            responses[304] = {"description": "Unchanged since that ETag"}
        security: list[Json] = [{"token": []}, *([{}] if who is Who.ANYONE else [])]
        register = getattr(blueprint, method)
        register(path, responses=responses, security=security, operation_id=view.__name__)(view)
    return blueprint


@functools.lru_cache(maxsize=1)
def describe(groups: tuple[Routes, ...], rules: Catalogue) -> str:
    app = OpenAPI(
        __name__,
        info=Info(title="Dealer", version=version("genius-dealer")),
        security_schemes={"token": {"type": "http", "scheme": "bearer"}},
        validation_error_model=problems.Problem,
    )
    app.openapi_version = "3.1.0"
    for group in map(described, groups):
        app.components_schemas.update(group.components_schemas)
        app.tags += [tag for tag in group.tags if tag not in app.tags]
        for path, item in group.paths.items():
            earlier = {method: each for method, each in app.paths.get(path, ()) if each}
            app.paths[path] = item.model_copy(update=earlier)
    description: Json = app.api_doc
    for item in description["paths"].values():
        if "post" in item:
            item["post"].setdefault("parameters", []).append(_IDEMPOTENCY_KEY)
            if item["post"]["operationId"] in _TAKE_AN_UPLOAD:
                item["post"]["requestBody"] = _UPLOAD
    schemas = description["components"]["schemas"]
    for match in rules.newest():
        schemas |= _schemas(match.id, "options", match.policy.options)
        for kind, move in match.policy.moves.items():
            schemas |= _schemas(match.id, f"{kind}-move", move)
    return json.dumps(description)


def _schemas(match_id: str, name: str, model: type[Model]) -> Json:
    schema = model.model_json_schema(ref_template=f"#/components/schemas/{match_id}.{{model}}")
    parts = {**schema.pop("$defs", {}), name: schema}
    return {
        f"{match_id}.{key}": {**part, "title": f"{match_id}.{key}"} for key, part in parts.items()
    }
