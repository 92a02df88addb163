"""What programs can rely on: the Python names that the docs call public, and the API's keys."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

PAGE = Path(__file__).parents[2] / "docs" / "compatibility.md"


def public_names():
    """Each name of each module in the page's table, with its parameters and methods."""
    found = set()
    for module, names in re.findall(r"^\| `([\w.]+)` \| (.+) \|$", PAGE.read_text(), re.M):
        for name in re.findall(r"`(\w+)`", names):
            found |= _spelt_out(f"{module}.{name}", getattr(import_module(module), name))
    return sorted(found)


def _spelt_out(name, value):
    found = {name}
    if inspect.isclass(value):
        found |= {f"{name}.{field}" for field in getattr(value, "__annotations__", {})}
        for key, member in vars(value).items():
            if not key.startswith(("_", "model_")) or (
                key == "__init__" and not issubclass(value, BaseModel)
            ):
                found |= (
                    _spelt_out(f"{name}.{key}", member) if inspect.isfunction(member) else set()
                )
    elif inspect.isfunction(value):
        for place, each in enumerate(inspect.signature(value).parameters.values()):
            found.add(f"{name}({'*' if each.kind is each.KEYWORD_ONLY else place}: {each.name})")
    return found


def api_keys(description):
    """Every route, parameter and status, and the path to every key of every body."""
    schemas = description["components"]["schemas"]

    def keys(schema, path, above):
        if not isinstance(schema, dict):
            return
        if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in above:
            yield from keys(schemas[name], path, {*above, name})
        for key, inner in schema.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from keys(inner, f"{path}.{key}", above)
        branches = [*schema.get("anyOf", []), *schema.get("oneOf", []), *schema.get("allOf", [])]
        for inner in [*branches, schema.get("items"), schema.get("additionalProperties")]:
            yield from keys(inner, path, above)

    found = set()
    for path, item in description["paths"].items():
        for method, operation in item.items():
            route = f"{method} {path}"
            found |= {f"{route} ?{each['name']}" for each in operation.get("parameters", [])}
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for part, body in bodies.items():
                found.add(f"{route} {part}")
                for content in body.get("content", {}).values():
                    found.update(keys(content.get("schema"), f"{route} {part} ", set()))
    return found
