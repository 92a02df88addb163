"""The OpenAPI description, made from the routes' declarations and the models that they name."""

import functools
import json
from importlib.metadata import version

from api.http.description.events import add_log_events, add_webhooks, announced_models
from api.http.description.matches import add_matches
from api.http.description.operations import models_of, operation
from api.http.description.schemas import Schemas
from api.http.routing import Routes
from domain.model import Json
from domain.rules.match import Catalogue


@functools.lru_cache(maxsize=1)
def describe(groups: tuple[Routes, ...], rules: Catalogue) -> str:
    routes = [(group, route) for group in groups for route in group.declared]
    schemas = Schemas([*(each for _, r in routes for each in models_of(r)), *announced_models()])
    add_log_events(schemas)
    webhooks = add_webhooks(schemas)
    paths: dict[str, Json] = {}
    for group, route in routes:
        path = (group.prefix + route.path).replace("<", "{").replace(">", "}")
        paths.setdefault(path, {})[route.method] = operation(route, path, group.name, schemas)
    # Last, so that a plug-in takes none of the names above.
    add_matches(schemas, rules)
    return json.dumps(
        {
            "openapi": "3.1.0",
            "info": {"title": "Dealer", "version": version("genius-dealer")},
            "tags": [{"name": name} for name in dict.fromkeys(group.name for group in groups)],
            "paths": dict(sorted(paths.items())),
            "webhooks": webhooks,
            "components": {
                "schemas": dict(sorted(schemas.named.items())),
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
    )
