"""The vocabulary in which a match says what its move forms ask. It knows nothing of HTML."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any, ClassVar, TypeAlias

from domain.errors import Invalid
from domain.model import Json, Seat

Answers: TypeAlias = dict[str, Any]
"""By field. One that is hidden, or optional and left empty, is absent."""
Typed: TypeAlias = Mapping[str, Sequence[str]]
"""What a person has put in each field, before it is read."""


class FormFaults(Invalid):
    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__("form_faults", " ".join(faults.values()))
        self.faults = dict(faults)


@dataclass(frozen=True)
class Option:
    value: Any
    label: str
    hint: str = ""
    picture: str | None = None
    """An SVG document."""

    @property
    def key(self) -> str:
        return str(self.value)


def options_of(values: Iterable[Any], label: Callable[[Any], str] = str) -> tuple[Option, ...]:
    return tuple(Option(value, label(value)) for value in values)


@dataclass(frozen=True)
class When:
    """Holds while `field` is shown and has one of `values`."""

    field: str
    values: tuple[Any, ...]


@dataclass(frozen=True)
class Field:
    kind: ClassVar[str]

    name: str
    label: str
    _: KW_ONLY
    help: str = ""
    default: Any = None
    optional: bool = False
    when: tuple[When, ...] = ()
    """If there are any, the field is shown only while one of them holds."""

    def is_asked(self, answers: Answers) -> bool:
        return not self.when or any(answers.get(each.field) in each.values for each in self.when)

    def read(self, typed: Sequence[str]) -> Any:
        """Given at least one text that is not blank. Raises `ValueError` with what to tell."""
        raise NotImplementedError

    def write(self, answer: Any) -> list[str]:
        return [str(each) for each in (answer if isinstance(answer, list | tuple) else [answer])]


@dataclass(frozen=True)
class _Choice(Field):
    options: tuple[Option, ...]
    _: KW_ONLY
    rows: tuple[int, ...] = ()
    """Lays the options out as centred rows of boxes, of these lengths."""

    def _values(self, typed: Sequence[str]) -> list[Any]:
        offered = {option.key: option.value for option in self.options}
        if not set(typed) <= offered.keys():
            raise ValueError("That is not one of the choices. Choose again.")
        if len(set(typed)) < len(typed):
            raise ValueError("Name each only once.")
        return [offered[key] for key in typed]


@dataclass(frozen=True, kw_only=True)
class ChooseOne(_Choice):
    kind = "one"

    none: str = "None"
    """What to call leaving an optional field empty."""
    apart: str = ""
    """Fields that share this name take different values."""

    def read(self, typed: Sequence[str]) -> Any:
        return self._values(typed)[0]


@dataclass(frozen=True, kw_only=True)
class ChooseSeveral(_Choice):
    kind = "several"

    fewest: int = 0
    most: int | None = None

    def read(self, typed: Sequence[str]) -> list[Any]:
        values = self._values(typed)
        if self.fewest == self.most != len(values):
            raise ValueError(f"Choose exactly {self.most}.")
        if len(values) < self.fewest:
            raise ValueError(f"Choose at least {self.fewest}.")
        if self.most is not None and len(values) > self.most:
            raise ValueError(f"Choose at most {self.most}.")
        return values


@dataclass(frozen=True, kw_only=True)
class Rank(_Choice):
    kind = "rank"

    places: int

    def read(self, typed: Sequence[str]) -> list[Any]:
        if len(typed) != self.places:
            raise ValueError(f"Fill all {self.places} places.")
        return self._values(typed)


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    kind = "number"

    lowest: float = -(10**9)
    highest: float = 10**9
    decimals: int = 0

    def read(self, typed: Sequence[str]) -> int | Decimal:
        try:
            number = Decimal(typed[0].strip().replace("−", "-"))
            if not Decimal(str(self.lowest)) <= number <= Decimal(str(self.highest)):
                raise ValueError(f"Give a number from {self.lowest:,} to {self.highest:,}.")
        except ArithmeticError:
            raise ValueError("Give a number.") from None
        if number != round(number, self.decimals):
            places = f"at most {self.decimals} decimals" if self.decimals else "a whole number"
            raise ValueError(f"Give {places}.")
        return number if self.decimals else int(number)


@dataclass(frozen=True, kw_only=True)
class Text(Field):
    kind = "text"

    lines: int = 1
    longest: int = 4000
    example: str = ""
    trimmed: bool = True
    """Pasted cells are not, since a tab at the start stands for an empty cell."""
    parse: Callable[[str], Any] = dataclasses.field(default=str, repr=False)
    show: Callable[[Any], str] = dataclasses.field(default=str, repr=False)

    def read(self, typed: Sequence[str]) -> Any:
        text = typed[0].replace("\r\n", "\n")
        text = text.strip() if self.trimmed else text
        if len(text) > self.longest:
            raise ValueError(f"Keep it to {self.longest:,} characters.")
        if "\0" in text:
            raise ValueError("That holds a character which cannot be kept.")
        return self.parse(text)

    def write(self, answer: Any) -> list[str]:
        return [self.show(answer)]


@dataclass(frozen=True)
class Tick(Field):
    kind = "tick"

    def read(self, typed: Sequence[str]) -> bool:
        return True

    def write(self, answer: Any) -> list[str]:
        return ["True"] if answer else []


@dataclass(frozen=True)
class Form:
    fields: tuple[Field, ...]
    to_move: Callable[[Answers], Json] = dict
    to_answers: Callable[[Json], Answers] = dict
    """For showing a move that was sent, which a correction may since have made illegal."""

    def read(self, typed: Typed) -> Json:
        answers: Answers = {}
        faults = {}
        for field in self.fields:
            if not field.is_asked(answers):
                continue
            given = [text for text in typed.get(field.name, ()) if text.strip()]
            try:
                if given or isinstance(field, ChooseSeveral | Rank):
                    answers[field.name] = field.read(given)
                elif isinstance(field, Tick):
                    answers[field.name] = False
                elif not field.optional:
                    chosen = isinstance(field, ChooseOne)
                    raise ValueError("Choose one." if chosen else "Fill this in.")
            except ValueError as fault:
                faults[field.name] = str(fault)
        if faults:
            raise FormFaults(faults)
        return self.to_move(answers)

    def write(self, move: Json | None = None) -> dict[str, list[str]]:
        """What to put in the fields to show `move`, or else their defaults."""
        answers = {} if move is None else self.to_answers(move)
        values = ((field, answers.get(field.name, field.default)) for field in self.fields)
        return {field.name: field.write(value) for field, value in values if value is not None}


@dataclass(frozen=True)
class Prompt:
    """All that a form is made from. It holds only what the seat may know."""

    kind: str
    """A key of the policy's `moves`."""
    seat: Seat
    options: Any
    choices: Json
    facts: Json


FormMaker: TypeAlias = Callable[[Prompt], Form | None]
"""Answers None for a kind of move whose schema makes a good enough form."""
