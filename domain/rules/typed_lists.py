"""Fields in which a list, rows of lists or a table is typed as plain lines."""

import re
from collections.abc import Iterable
from typing import Any

from domain.model import Json
from domain.rules.form import Text


def field(name: str, label: str, schema: Json, items: Json) -> Text:
    if schema["type"] == "object":
        patterns = schema.get("patternProperties", {}).values()
        values = next(iter(patterns), schema.get("additionalProperties"))
        return _table(name, label, values if isinstance(values, dict) else {})
    if items.get("type") == "array":
        return Text(
            name,
            label,
            help="One row a line",
            lines=5,
            parse=lambda text: [_row(line, items.get("items", {})) for line in _lines(text)],
            show=lambda rows: "\n".join(map(_joined, rows)),
        )
    return Text(
        name,
        label,
        help="Put commas between them",
        parse=lambda text: _row(text, items),
        show=_joined,
    )


def _table(name: str, label: str, values: Json) -> Text:
    def parse(text: str) -> Json:
        table = {}
        for line in _lines(text):
            key, colon, rest = line.partition(":")
            if not colon:
                raise ValueError(f"The line '{line[:40]}' needs a colon.")
            if key.strip() in table:
                raise ValueError(f"'{key.strip()[:40]}' has two lines.")
            many = values.get("type") == "array"
            table[key.strip()] = _row(rest, values.get("items", {})) if many else _one(rest, values)
        return table

    def show(table: Json) -> str:
        return "\n".join(
            f"{key}: {_joined(value) if isinstance(value, list) else value}"
            for key, value in table.items()
        )

    words = "One a line, with a colon between it and what goes with it"
    return Text(name, label, help=words, lines=4, parse=parse, show=show)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _row(text: str, items: Json) -> list[Any]:
    marks = r"[,\s]+" if items.get("type") in ("integer", "number") else ","
    return [_one(part, items) for part in re.split(marks, text) if part.strip()]


def _one(text: str, schema: Json) -> Any:
    kind = schema.get("type")
    try:
        return int(text) if kind == "integer" else float(text) if kind == "number" else text.strip()
    except ValueError:
        raise ValueError(f"'{text.strip()[:40]}' is not a number that fits here.") from None


def _joined(values: Iterable[Any]) -> str:
    return ", ".join(map(str, values))
