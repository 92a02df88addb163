"""Reads JSON from outside, refusing what would be read in more than one way or not at all."""

import json
import math
from typing import Any, NoReturn

from application.sizes import MAX_VALUES, excess
from domain.errors import Invalid

MAX_DEPTH = 32


class MalformedJson(Invalid):
    def __init__(self, why: str) -> None:
        super().__init__("malformed_json", f"This is not valid JSON: {why}.")


def read_json(raw: bytes | str, *, any_size: bool = False) -> Any:
    """`any_size` is for an export, which is as large as its games were long."""
    try:
        value = json.loads(
            raw, object_pairs_hook=_object, parse_float=_finite, parse_constant=_no_constant
        )
    except json.JSONDecodeError as error:
        raise MalformedJson(f"{error.msg} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError:
        raise MalformedJson("it is not UTF-8 text") from None
    except ValueError:
        raise MalformedJson("a number is too long") from None
    except RecursionError:
        raise _too_deep() from None
    if why := not any_size and excess(value, MAX_VALUES):
        raise Invalid("invalid_request", f"This has {why}.")
    _check(value, 0)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for key, value in pairs:
        if key in read:
            raise MalformedJson(f"the key {key[:80]!a} is given twice")
        read[key] = value
    return read


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise MalformedJson("a number is too large")
    return number


def _no_constant(name: str) -> NoReturn:
    raise MalformedJson(f"{name} is not a number")


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and any(0xD800 <= ord(letter) <= 0xDFFF for letter in value):
            raise MalformedJson("some text holds half of a surrogate pair")
    elif isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)


def _too_deep() -> MalformedJson:
    return MalformedJson(f"it is nested more than {MAX_DEPTH} deep")
