"""The log's events, the webhooks' messages and a stream's events, each a model of its own."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field, create_model

from api.http.description.names import camel
from api.http.description.schemas import Schemas, Use
from api.http.routes.game.archives import LogPage
from api.http.routing import JSON
from application.season.verification import SeasonExport
from domain.log.archive import Export
from domain.log.event import ENVELOPE, TOPICS, Event
from domain.log.record import Record
from domain.model import Json, Model
from projections.messages.season_news import SeasonNews
from projections.messages.shapes import Heading, Message

_SIGNATURE = {
    "webhook-id": "The same when a message is sent again",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970",
    "webhook-signature": "`v1,` and the HMAC-SHA256 of `ID.TIMESTAMP.BODY` in base64, keyed with "
    "the webhook's secret as Standard Webhooks specifies",
}


class ViewChanged(Model):
    """The `data` of a stream's event. Read the game or season again to see what changed."""

    etag: str = Field(description="The ETag of the caller's view now")


def _only(value: str) -> Any:
    return Literal[value]


def _event(topic: str, kind: type[Event]) -> type[Record]:
    """A record is never upcast, so a field that a later version added needs a default."""
    fields: Json = {k: (f.annotation, f) for k, f in kind.model_fields.items() if k not in ENVELOPE}
    name = f"{camel(topic)}Event"
    data = create_model(f"{name}Data", __base__=Model, **fields)
    return create_model(name, __base__=Record, __doc__=kind.__doc__, topic=_only(topic), data=data)


def _message(kind: Any) -> type[Model]:
    name = f"{camel(kind.TYPE)}Message"
    data = create_model(f"{name}Data", __base__=(kind, Heading))
    fields: Json = {"type": _only(kind.TYPE), "timestamp": datetime, "data": data}
    return create_model(name, __base__=Model, __doc__=kind.__doc__, **fields)


_EVENTS = {topic: _event(topic, kind) for topic, kind in TOPICS.items()}
_MESSAGES = {kind.TYPE: _message(kind) for kind in (*get_args(Message), SeasonNews)}


def announced_models() -> list[Use]:
    models: list[type[Model]] = [Record, ViewChanged, *_EVENTS.values(), *_MESSAGES.values()]
    return [(each, "serialization") for each in models]


def stream_event(schemas: Schemas) -> Json:
    data = {"contentMediaType": JSON, "contentSchema": schemas.refs[ViewChanged, "serialization"]}
    fields = {
        "id": {"type": "string", "description": "For Last-Event-ID"},
        "data": {"type": "string"} | data,
    }
    return schemas.add(
        "StreamEvent", {"type": "object", "properties": fields, "required": [*fields]}
    )


def add_log_events(schemas: Schemas) -> None:
    """The last member takes any other topic, so that a client can read a later release's log."""
    schemas.fields(Record)["topic"]["not"] = {"enum": list(_EVENTS)}
    for name, foreign, holders in (
        ("GameEvent", "season.", (LogPage, Export)),
        ("SeasonEvent", "game.", (SeasonExport,)),
    ):
        own = {topic: each for topic, each in _EVENTS.items() if not topic.startswith(foreign)}
        union = _tagged_union(schemas, "topic", own)
        union["oneOf"].append(schemas.refs[Record, "serialization"])
        for holder in holders:
            schemas.fields(holder)["events"]["items"] = schemas.add(name, union)


def add_webhooks(schemas: Schemas) -> Json:
    """Answers with the description's `webhooks`."""
    schemas.add("WebhookMessage", _tagged_union(schemas, "type", _MESSAGES))
    headers = [
        {
            "name": k,
            "in": "header",
            "required": True,
            "description": v,
            "schema": {"type": "string"},
        }
        for k, v in _SIGNATURE.items()
    ]
    replies = {
        "2XX": {"description": "Delivered"},
        "410": {"description": "Stops the webhook until a host retries"},
        "default": {"description": "Sent again later, and later messages wait"},
    }
    return {
        kind: {
            "post": {
                "operationId": f"receive_{kind.replace('.', '_')}",
                "summary": "Sent to a webhook whose format is json",
                "parameters": headers,
                "requestBody": {
                    "required": True,
                    "content": {JSON: {"schema": schemas.refs[model, "serialization"]}},
                },
                "responses": replies,
            }
        }
        for kind, model in _MESSAGES.items()
    }


def _tagged_union(schemas: Schemas, key: str, members: Mapping[str, type[BaseModel]]) -> Json:
    refs = {tag: schemas.refs[model, "serialization"] for tag, model in members.items()}
    mapping = {tag: ref["$ref"] for tag, ref in refs.items()}
    return {"oneOf": [*refs.values()], "discriminator": {"propertyName": key, "mapping": mapping}}
