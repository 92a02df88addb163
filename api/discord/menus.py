"""A move's form as Discord's menus. What has been picked so far travels in their ids."""

import string
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from api.discord.replies import clipped
from domain.model import Json
from domain.rules import form as fields
from domain.rules.form import Field, Form, Option, options_of
from projections.messages import markup
from projections.messages.buttons import Target, button, row, short_hash

_SELECT = 3
_MOST_OPTIONS, _LABEL_LENGTH, _PLACEHOLDER_LENGTH = 25, 100, 150
_ON_A_PAGE = 4
"""A message has five rows, and the buttons take one."""
_MOST_MENUS = 2 * _ON_A_PAGE
"""Before any is picked. More are quicker to type."""
_ROOM_FOR_PICKS = 52
"""What an id's 100 characters leave."""
_LETTERS = string.ascii_lowercase
_NOTHING = ""


@dataclass(frozen=True)
class _Menu:
    field: Field
    label: str
    options: tuple[Option, ...]
    fewest: int = 1
    most: int = 1
    place: int = 0

    def letters(self, keys: Sequence[str]) -> str:
        keys = keys[self.place : self.place + self.most]
        return "".join(_LETTERS[at] for at, each in enumerate(self.options) if each.key in keys)

    def picked(self, letters: str) -> list[Option]:
        found = [each for at, each in enumerate(self.options) if _LETTERS[at] in letters]
        return found if self.fewest <= len(found) <= self.most else []


@dataclass(frozen=True)
class Menus:
    form: Form
    menus: tuple[_Menu, ...]
    picks: tuple[str, ...]
    """For each menu, a letter for each option that is picked."""
    at: int = 0
    """A menu on the page that is shown."""

    @classmethod
    def of(cls, form: Form, move: Json | None) -> Self | None:
        """None if the form does not fit."""
        menus, written = [], form.write(move)
        for field in form.fields:
            if (options := _options(field)) is None or len(options) > _MOST_OPTIONS:
                return None
            menus += _menus(field, options) if options else []
        if (
            sum(not each.field.when for each in menus) > _MOST_MENUS
            or sum(each.most + 1 for each in menus) > _ROOM_FOR_PICKS
        ):
            return None
        picks = (each.letters(written.get(each.field.name, ())) for each in menus)
        return cls(form, tuple(menus), tuple(picks))

    def restored(self, details: str, values: Sequence[str] | None = None) -> Self | None:
        """From a pressed id, with any `values` just picked. None if the choices have changed."""
        spot, _, rest = details.partition(":")
        mark, _, letters = rest.partition(":")
        if mark != self._mark or not spot.isdecimal():
            return None
        picks = dict(enumerate(letters.split(".")))
        if values is not None:
            picks[int(spot)] = "".join(values)
        kept = (
            menu.letters([""] * menu.place + [each.key for each in menu.picked(picks.get(at, ""))])
            for at, menu in enumerate(self.menus)
        )
        return replace(self, picks=tuple(kept), at=int(spot))

    def turned_to(self, names: Sequence[str]) -> Self:
        """The page of the first of those fields."""
        found = (at for at, each in enumerate(self.menus) if each.field.name in names)
        return replace(self, at=next(found, self.at))

    @property
    def typed(self) -> dict[str, list[str]]:
        typed: dict[str, list[str]] = {}
        for menu, letters in zip(self.menus, self.picks, strict=True):
            keys = [each.key for each in menu.picked(letters) if each.key != _NOTHING]
            typed.setdefault(menu.field.name, []).extend(keys)
        return typed

    def lines(self) -> Iterator[str]:
        pages, page = self._pages()
        for field in (self.menus[at].field for at in pages[page] if not self.menus[at].place):
            if field.help:
                yield f"**{markup.escape(field.label)}**: {markup.escape(field.help)}"
        if len(pages) > 1:
            yield f"-# Page {page + 1} of {len(pages)}."

    def rows(self, target: Target, shown: Callable[[str], str]) -> list[Json]:
        pages, page = self._pages()

        def id_of(verb: str, at: int) -> str:
            return target.id(verb, f"{at}:{self._mark}:{'.'.join(self.picks)}")

        selects = [
            _select(self.menus[at], self.picks[at], id_of("pick", at), shown) for at in pages[page]
        ]
        before, after = pages[:page], pages[page + 1 :]
        buttons = [
            *([button("Back", id_of("turn", before[-1][0]))] if before else []),
            *([button("Next", id_of("turn", after[0][0]), primary=True)] if after else []),
            button("Send move", id_of("send", self.at), primary=not after),
            button("Type it", target.id("type")),
        ]
        return [*map(row, selects), row(*buttons)]

    @property
    def _mark(self) -> str:
        meanings = [(m.field.name, m.most, [each.key for each in m.options]) for m in self.menus]
        return short_hash(repr(meanings))

    def _pages(self) -> tuple[list[list[int]], int]:
        asked = self._asked()
        shown = [at for at, each in enumerate(self.menus) if each.field.name in asked]
        pages = [shown[at : at + _ON_A_PAGE] for at in range(0, len(shown), _ON_A_PAGE)] or [[]]
        return pages, next((number for number, each in enumerate(pages) if self.at in each), 0)

    def _asked(self) -> set[str]:
        answers: fields.Answers = {}
        asked, typed = set(), self.typed
        for field in self.form.fields:
            if field.is_asked(answers):
                asked.add(field.name)
                if given := typed.get(field.name):
                    with suppress(ValueError):
                        answers[field.name] = field.read(given)
                elif isinstance(field, fields.Tick):
                    answers[field.name] = False
        return asked


def _options(field: Field) -> tuple[Option, ...] | None:
    """None if it has to be typed."""
    match field:
        case fields.ChooseSeveral() | fields.Rank():
            return field.options
        case fields.Tick():
            return Option(True, "Yes"), Option(_NOTHING, "No")
        case fields.ChooseOne():
            options, none = field.options, field.none
        case fields.Number(decimals=0) if field.highest - field.lowest < _MOST_OPTIONS:
            options, none = options_of(range(int(field.lowest), int(field.highest) + 1)), "None"
        case _:
            return None
    return (*options, Option(_NOTHING, none)) if field.optional and options else options


def _menus(field: Field, options: tuple[Option, ...]) -> list[_Menu]:
    if isinstance(field, fields.Rank):
        places = range(field.places)
        return [_Menu(field, f"{at + 1}. {field.label}", options, place=at) for at in places]
    if isinstance(field, fields.ChooseSeveral):
        most = min(field.most or len(options), len(options))
        return [_Menu(field, field.label, options, min(field.fewest, most), most)]
    return [_Menu(field, field.label, options)]


def _select(menu: _Menu, letters: str, custom_id: str, shown: Callable[[str], str]) -> Json:
    def label(option: Option) -> str:
        """Once something is picked, it hides the placeholder that named the menu."""
        own = clipped(shown(option.label), _LABEL_LENGTH - 20)
        return f"{clipped(shown(menu.label), _LABEL_LENGTH - 2 - markup.length(own))}: {own}"

    options = [
        {"label": label(each), "value": letter, "default": each in menu.picked(letters)}
        | ({"description": clipped(shown(each.hint), _LABEL_LENGTH)} if each.hint else {})
        for letter, each in zip(_LETTERS, menu.options, strict=False)
    ]
    return {
        "type": _SELECT,
        "custom_id": custom_id,
        "placeholder": clipped(shown(menu.label), _PLACEHOLDER_LENGTH),
        "min_values": menu.fewest,
        "required": menu.fewest > 0,  # Discord takes a minimum of 0 only if this is false.
        "max_values": menu.most,
        "options": options,
    }
