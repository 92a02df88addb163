"""Reads a YAML script as its writer meant it.

YAML would make `No` false and `007` seven. Here a scalar is text, unless the match takes a
number or a truth value in that place.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from application.json_text import MAX_DEPTH
from application.sizes import MAX_KEY_CHARACTERS
from domain.errors import Invalid
from domain.model import Json
from domain.rules.match import Catalogue, Match

MAX_VALUES = 100_000
MAX_TEXT = 2_000_000
"""Both with every alias written out."""

_TAG = "tag:yaml.org,2002:"
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,18})?")
_TAKEN_FOR_A_COMMENT = re.compile(r"[ \t]*#[0-9]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Unquoted(str):
    """Text that was written bare, so that its writer may have meant a number."""

    __slots__ = ()


def read_yaml(text: str, rules: Catalogue) -> Any:
    try:
        _check_size(text)
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        place = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise Invalid(
            "bad_script",
            f"This is not valid YAML{place}: {error.problem}. A typed move or a name needs quotes "
            "if it holds ': ' or starts with a mark.",
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise Invalid("bad_script", f"This is not valid YAML: {error}") from None
    return root and _Walk(text, rules).script(root)


def _check_size(text: str) -> None:
    """libyaml counts far faster than Python composes, but refuses some of what Python reads."""
    if yaml.__with_libyaml__:
        with suppress(yaml.YAMLError, ValueError):
            return _count_values(yaml.parse(text, yaml.CSafeLoader))
    return _count_values(yaml.parse(text, yaml.SafeLoader))


def _count_values(events: Iterator[Any]) -> None:
    values = depth = 0
    for event in events:
        values += isinstance(event, yaml.NodeEvent)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if values > MAX_VALUES:
            raise _fault(event, f"This passes {MAX_VALUES} values.")
        if depth > MAX_DEPTH + 1:
            raise _fault(event, f"This is nested more than {MAX_DEPTH} deep.")


class _Walk:
    def __init__(self, text: str, rules: Catalogue) -> None:
        self._text = text
        self._rules = rules
        self._values = self._letters = 0
        self._players: set[str] = set()
        self._counted: dict[str, bool] = {}

    def script(self, root: yaml.Node) -> Any:
        top = self._entries(root, 0) if isinstance(root, yaml.MappingNode) else {}
        if isinstance(named := top.get("match"), yaml.ScalarNode):
            self._counted = counted_fields(self._rules.latest(named.value))
        if isinstance(players := top.get("players"), yaml.SequenceNode):
            self._players = {each.value for each in players.value if isinstance(each.value, str)}
        return self._value(root, ())

    def _value(self, node: yaml.Node, path: tuple[str, ...]) -> Any:
        self._count(node, len(path))
        if isinstance(node, yaml.MappingNode):
            entries = self._entries(node, len(path))
            read = {key: self._value(each, (*path, key)) for key, each in entries.items()}
            # A key with nothing after it, such as a phase's `moves:`, is as good as left out.
            return {k: v for k, v in read.items() if v is not None or len(path) not in (0, 2)}
        if isinstance(node, yaml.SequenceNode):
            return [self._value(each, (*path, "")) for each in node.value]
        return self._scalar(node, path)

    def _scalar(self, node: Any, path: tuple[str, ...]) -> Any:
        text: str = node.value
        if node.style:
            return text
        is_typed_move = len(path) == 4 and path[::2] == ("phases", "moves")
        if (is_typed_move or not text) and _TAKEN_FOR_A_COMMENT.match(
            self._text, node.end_mark.index
        ):
            raise _fault(node, "YAML takes what follows # for a comment. Put the move in quotes.")
        if node.tag == f"{_TAG}null" and text not in self._players and path[:1] != ("aliases",):
            return None
        return number_or_truth(text) if self._is_counted(path, text) else Unquoted(text)

    def _is_counted(self, path: tuple[str, ...], text: str) -> bool:
        match path:
            case ("garnets", _):
                return True
            case ("phases", _, "host", _):
                return text not in self._players
            case ("options", *keys) | ("phases", _, "moves", _, *keys):
                return next((self._counted[k] for k in reversed(keys) if k in self._counted), False)
        return False

    def _entries(self, node: yaml.MappingNode, depth: int) -> dict[str, yaml.Node]:
        merged: list[dict[str, yaml.Node]] = []
        own: dict[str, yaml.Node] = {}
        for key, value in node.value:
            self._count(key, depth)
            if not isinstance(key, yaml.ScalarNode):
                raise _fault(key, "A key should be text. Put it in quotes.")
            if len(key.value) > MAX_KEY_CHARACTERS:
                raise _fault(key, f"A key has at most {MAX_KEY_CHARACTERS} characters.")
            if key.tag == f"{_TAG}merge" and not isinstance(value, yaml.ScalarNode):
                for each in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    self._count(each, depth)
                    if not isinstance(each, yaml.MappingNode):
                        raise _fault(each, "Only a mapping can be merged.")
                    merged.append(self._entries(each, depth + 1))
            elif key.value in own:
                raise _fault(key, f"The key '{key.value[:80]}' is given twice.")
            else:
                own[key.value] = value
        return {key: node for each in (*reversed(merged), own) for key, node in each.items()}

    def _count(self, node: yaml.Node, depth: int) -> None:
        text = node.value if isinstance(node, yaml.ScalarNode) else ""
        self._values += 1
        self._letters += len(text)
        if self._values > MAX_VALUES or self._letters > MAX_TEXT:
            most = f"{MAX_VALUES} values or {MAX_TEXT} characters"
            raise _fault(node, f"With its aliases written out, this passes {most}.")
        if depth > MAX_DEPTH:
            raise _fault(node, f"This is nested more than {MAX_DEPTH} deep.")
        if not node.tag.startswith(_TAG):
            raise _fault(node, "YAML takes what follows ! for a tag. Put it in quotes.")
        if _SURROGATE.search(text):
            node.value = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _fault(node: yaml.Node, why: str) -> Invalid:
    return Invalid("bad_script", f"At line {node.start_mark.line + 1}: {why}")


def number_or_truth(text: str) -> int | float | bool | str:
    """The text itself if it is neither."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _TRUTHS.get(text.lower(), text)


def counted_fields(match: Match) -> dict[str, bool]:
    """Each field of the match's options and moves, and whether it holds no text."""
    fields = {}
    for model in (match.policy.options, *match.policy.moves.values()):
        schema = model.model_json_schema()
        shapes = schema.get("$defs", {})
        for shape in (schema, *shapes.values()):
            for name, field in shape.get("properties", {}).items():
                fields[name] = "string" not in _types(field, shapes)
    return fields


def _types(schema: Json, shapes: Json) -> Iterator[str]:
    if "$ref" in schema:
        yield shapes[schema["$ref"].rpartition("/")[2]].get("type", "")
    yield schema.get("type", "")
    inner = [schema.get("items"), schema.get("additionalProperties")]
    for each in [*inner, *schema.get("anyOf", ()), *schema.get("prefixItems", ())]:
        if isinstance(each, dict):
            yield from _types(each, shapes)
