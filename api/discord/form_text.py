"""A move's form as text: what each field takes, and a line to fill in for each.

The lines serve a match that has no words of its own for typing a move.
"""

import csv
from collections import Counter
from collections.abc import Iterator

from domain.errors import Invalid
from domain.model import Json
from domain.names import fold
from domain.rules.form import ChooseOne, ChooseSeveral, Field, Form, Number, Rank, Tick
from projections.messages.markup import escape

_YES_NO = {"yes": ["True"], "true": ["True"], "no": [], "false": []}


def guide(form: Form) -> Iterator[str]:
    for field in form.fields:
        takes = ""
        if isinstance(field, ChooseOne | ChooseSeveral | Rank):
            takes = ", ".join(each.label for each in field.options)
        elif isinstance(field, Number) and field.highest < Number.highest:
            takes = f"{field.lowest:,} to {field.highest:,}"
        elif isinstance(field, Tick):
            takes = "yes or no"
        if words := ". ".join(filter(None, [takes, field.help])):
            yield f"**{escape(field.label)}**: {escape(words)}"


def write(form: Form, move: Json | None) -> str:
    written = form.write(move)
    return "\n".join(
        f"{heading}: {_said(field, written.get(field.name, []))}"
        for heading, field in _headings(form).items()
    )


def read(form: Form, text: str) -> Json:
    headings = _headings(form)
    given: dict[str, list[str]] = {}
    lines: list[str] | None = None
    for line in text.strip().splitlines():
        begun = (h for h in headings if line.casefold().startswith(f"{h.casefold()}:"))
        if heading := max(begun, key=len, default=None):
            if heading in given:
                raise Invalid("unreadable_move", f"Give '{heading}' only once.")
            lines = given[heading] = [line[len(heading) + 1 :]]
        elif lines is None:
            detail = f"Begin each line with one of these, and a colon: {'; '.join(headings)}."
            raise Invalid("unreadable_move", detail)
        else:
            lines.append(line)
    texts = {headings[heading].name: "\n".join(each).strip() for heading, each in given.items()}
    return form.read({f.name: _meant(f, texts[f.name]) for f in form.fields if texts.get(f.name)})


def _headings(form: Form) -> dict[str, Field]:
    uses = Counter(field.label.casefold() for field in form.fields)
    return {f.label if uses[f.label.casefold()] == 1 else f.name: f for f in form.fields}


def _said(field: Field, keys: list[str]) -> str:
    if isinstance(field, Tick):
        return "yes" if keys else "no"
    if not isinstance(field, ChooseOne | ChooseSeveral | Rank):
        return "".join(keys)
    labels = {each.key: each.label for each in field.options}
    said = [labels[key] if _meant_one(field, labels.get(key, "")) == key else key for key in keys]
    if isinstance(field, ChooseOne):
        return "".join(said)
    return ", ".join(_quoted(each) if {",", '"'} & set(each) else each for each in said)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _meant(field: Field, text: str) -> list[str]:
    if isinstance(field, Tick):
        if fold(text) not in _YES_NO:
            raise Invalid("unreadable_move", f"{field.label}: write yes or no.")
        return _YES_NO[fold(text)]
    if isinstance(field, ChooseOne):
        return [_meant_one(field, text)]
    if isinstance(field, ChooseSeveral | Rank):
        rows = csv.reader(text.splitlines(), skipinitialspace=True)
        return [_meant_one(field, each.strip()) for items in rows for each in items]
    return [text]


def _meant_one(field: ChooseOne | ChooseSeveral | Rank, text: str) -> str:
    """The key of the one option with that label, or else the text, which may be a key."""
    keys = [each.key for each in field.options if fold(each.label) == fold(text)]
    return keys[0] if len(keys) == 1 else text
