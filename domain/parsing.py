"""Reads JSON into a model strictly, and says in plain words what is wrong with it."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from domain.errors import Invalid

M = TypeVar("M", bound=BaseModel)

_FAULTS_SHOWN = 5
_PLAINLY = {
    "missing": "is required",
    "extra_forbidden": "is not a known key",
    "model_type": "should be an object",
    "model_attributes_type": "should be an object",
    "dict_type": "should be an object",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "int_type": "should be a whole number",
    "string_type": "should be text",
    "bool_type": "should be true or false",
    "timezone_aware": "needs a time zone, as in 2030-01-31T18:00:00+09:00",
}


def parse(model: type[M], data: object, *, code: str, subject: str) -> M:
    """No coercion: `"3"` and `true` are not numbers. `subject` is what to call the whole."""
    try:
        return model.model_validate_json(json.dumps(data), strict=True)
    except ValidationError as error:
        raise Invalid(code, describe(error, subject)) from None


def describe(error: ValidationError, subject: str) -> str:
    return " ".join(_sentence(fault, subject) for fault in islice(_faults(error), _FAULTS_SHOWN))


def _faults(error: ValidationError) -> Iterator[ErrorDetails]:
    """One at a time. `errors()` would make objects of them all, at a kilobyte each."""
    listed = error.json(include_url=False, include_context=False, include_input=False)
    end = 0
    for _ in range(error.error_count()):
        fault, end = json.JSONDecoder().raw_decode(listed, end + 1)
        yield fault


def _sentence(fault: ErrorDetails, subject: str) -> str:
    path = "".join(f"[{p}]" if isinstance(p, int) else f".{p[:80]}" for p in fault["loc"])
    place = f"'{path.removeprefix('.')}'" if path else subject
    if fault["type"] in _PLAINLY:
        return f"{place} {_PLAINLY[fault['type']]}."
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if message.startswith("Input should"):
        return f"{place} {message.removeprefix('Input ')}."
    return f"{place}: {message}." if path else f"{message}."
