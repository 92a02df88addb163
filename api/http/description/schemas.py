"""The description's named schemas, shaped so that a generator has no name to make up."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema
from pydantic_core import core_schema

from api.http.description.names import camel, name_of
from domain.model import Json

Use: TypeAlias = tuple[type[BaseModel], JsonSchemaMode]
"""A model as it is sent to Dealer (`validation`) or by Dealer (`serialization`)."""

_PLACE = "#/components/schemas/"
_ANY_OBJECT = {"type": "object", "additionalProperties": True}
JSON_OBJECT = {"$ref": f"{_PLACE}JsonObject"}


class Schemas:
    def __init__(self, uses: Iterable[Use]) -> None:
        self.named: dict[str, Json] = {}
        self.add("JsonObject", _ANY_OBJECT | {"description": "Its keys depend on the match"})
        self.refs = self.add_models(uses)

    def add(self, name: str, schema: Json) -> Json:
        """Answers with a reference to it."""
        self.named[name] = schema | {"title": name}
        return {"$ref": _PLACE + name}

    def add_models(
        self, uses: Iterable[Use], name: Callable[[type], str] = name_of, prefix: str = ""
    ) -> dict[Use, Json]:
        """Adds them and the models inside them, and answers with a reference for each use."""

        class Titled(Untitled):
            def model_schema(self, schema: core_schema.ModelSchema) -> Json:
                return super().model_schema(schema) | {"title": name(schema["cls"])}

        distinct = list(dict.fromkeys(uses))
        refs, whole = models_json_schema(
            distinct, ref_template=_PLACE + "{model}", schema_generator=Titled
        )
        names = {}
        for key, schema in whole["$defs"].items():
            title = schema.get("title", key)
            free = camel(f"{prefix} {title}") if prefix else title
            while free in self.named:
                # A plug-in may choose any name. A test keeps Dealer's own from coming here.
                free += "_"
            names[key], self.named[free] = free, {}
        for key, schema in whole["$defs"].items():
            self.add(names[key], _renamed(schema, names))
            _title_parts(self.named[names[key]])
        return {use: _renamed(refs[use], names) for use in distinct}

    def fields(self, model: type) -> Json:
        """The properties of a model's schema, to say more of one than its annotation does."""
        properties: Json = self.named[name_of(model)]["properties"]
        return properties


class Untitled(GenerateJsonSchema):
    """Leaves out what says nothing: a title that repeats a field's key, and a default of null."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Json:
        described = super().default_schema(schema)
        return {k: v for k, v in described.items() if (k, v) != ("default", None)}


def _renamed(value: Any, names: dict[str, str]) -> Any:
    """With each reference, wherever it stands, pointing at its schema's final name."""
    if isinstance(value, dict):
        return {key: _renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    if isinstance(value, str) and value.startswith(_PLACE):
        return _PLACE + names[value.removeprefix(_PLACE)]
    return value


def _title_parts(schema: Any, title: str = "") -> None:
    """Titles each map and enum after its field, or a generator would call it `…Type0`."""
    if not isinstance(schema, dict):
        return
    branches = schema.get("anyOf", [])
    listed = [each for each in branches if each.keys() & {"enum", "const"}]
    if len(listed) > 1 and all(each.get("type") == "string" for each in listed):
        values = (value for each in listed for value in each.get("enum") or [each["const"]])
        merged = {"type": "string", "enum": list(dict.fromkeys(values))}
        branches[:] = [merged, *(each for each in branches if each not in listed)]
    if title and _ANY_OBJECT.items() <= schema.items():
        del schema["type"], schema["additionalProperties"]
        schema.update(JSON_OBJECT)
    elif title and ("enum" in schema or schema.get("type") == "object"):
        schema["title"] = title
    for branch in branches:
        _title_parts(branch, title)
    _title_parts(schema.get("items"), f"{title}Item")
    _title_parts(schema.get("additionalProperties"), "Value")
    for key, field in schema.get("properties", {}).items():
        _title_parts(field, camel(key))
