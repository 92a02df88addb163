"""The shapes that moves share: one value, labels with their values, and rankings."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from domain.prose import listing
from domain.typed.text import shown
from domain.typed.tokens import NOTHING, NUMBER, ORDINAL, Gap, Token, Unclear


def out_of_place(token: Token) -> Unclear:
    if not token.text:
        return Unclear("The last label has nothing after it.")
    return Unclear(f"It is not clear how {shown(token.text)} fits in.")


def expect(tokens: Iterable[Token], *kinds: str) -> None:
    for token in tokens:
        if token.kind not in kinds:
            raise out_of_place(token)


def values(tokens: Iterable[Token], kind: str) -> list[Any]:
    return [token.value for token in tokens if token.kind == kind]


def only(found: Iterable[Any], what: str) -> Any:
    """The one value, however often it was given."""
    distinct = list(dict.fromkeys(found))
    if not distinct:
        raise Unclear(f"Name {what}.")
    if len(distinct) > 1:
        raise Unclear(f"{listing(map(str, distinct[:5]), 'or')}? Name only {what}.")
    return distinct[0]


def gap_at(tokens: Sequence[Token], index: int) -> Gap:
    """The gap before the token at `index`."""
    return tokens[index].gap if 0 < index < len(tokens) else Gap.EDGE


def kind_at(tokens: Sequence[Token], index: int) -> str | None:
    return tokens[index].kind if 0 <= index < len(tokens) else None


def without(tokens: Sequence[Token], indexes: Collection[int], gap: Gap = Gap.NONE) -> list[Token]:
    """Takes tokens out. What followed them stands at least `gap` from what went before."""
    kept, widest = [], Gap.NONE
    for index, token in enumerate(tokens):
        if index in indexes:
            widest = max(widest, token.gap, gap)
        else:
            kept.append(replace(token, gap=widest) if widest > token.gap else token)
            widest = Gap.NONE
    return kept


def without_kind(tokens: Sequence[Token], kind: str, gap: Gap = Gap.NONE) -> list[Token]:
    return without(tokens, {i for i, token in enumerate(tokens) if token.kind == kind}, gap)


def without_empty(tokens: Sequence[Token], label: str) -> list[Token]:
    """Takes out each token of kind `label` that has `: none` after it."""
    idle = set()
    for index, (first, second) in enumerate(pairwise(tokens)):
        if (first.kind, second.kind) == (label, NOTHING) and ":" in second.after:
            idle |= {index, index + 1}
    return without(tokens, idle)


def without_decoration(tokens: Sequence[Token]) -> list[Token]:
    """Takes out an emoji that only repeats the word beside it."""

    def repeats(emoji: Token, word: Token, gap: Gap) -> bool:
        same = (emoji.kind, emoji.value) == (word.kind, word.value)
        return same and emoji.is_emoji and not word.is_emoji and gap == Gap.NONE

    idle = set()
    for index in range(1, len(tokens)):
        first, second = tokens[index - 1], tokens[index]
        if repeats(first, second, second.gap) or repeats(second, first, second.gap):
            idle.add(index)
    return without(tokens, idle)


def pairs(tokens: Sequence[Token], label: str, needs: str) -> list[tuple[Token, Token]]:
    """Each token of kind `label` with its value, which may come before it or after it.

    The two must stand no further from each other than from their neighbours, and closer
    if the order changes from pair to pair.
    """
    for name, one, other in zip(tokens, tokens[1:], tokens[2:], strict=False):
        leads = name.kind == tokens[0].kind == label and label not in (one.kind, other.kind)
        if leads and len(values(tokens, label)) * 2 < len(tokens):
            raise Unclear(f"{one.value} or {other.value}? {shown(name.text)} takes only {needs}.")
    mixed = len({token.kind == label for token in tokens[::2]}) > 1
    found = []
    for index in range(0, len(tokens), 2):
        first, *rest = tokens[index : index + 2]
        outer = min(gap_at(tokens, index), gap_at(tokens, index + 2))
        if not rest or (first.kind == label) == (rest[0].kind == label) or rest[0].gap > outer:
            if first.kind == label:
                raise Unclear(f"{shown(first.text)} needs {needs}.")
            raise out_of_place(first)
        found.append((first, rest[0]) if first.kind == label else (rest[0], first))
    for index in range(0, len(tokens) if mixed else 0, 2):
        if tokens[index + 1].gap == min(gap_at(tokens, index), gap_at(tokens, index + 2)):
            raise out_of_place(tokens[index])
    return found


def rankings(tokens: Sequence[Token], *kinds: str) -> list[list[Any]]:
    """A list for each kind: in the order typed, or by the numbers that its items were given."""
    expect(tokens, NUMBER, ORDINAL, *kinds)
    numbers_follow = kind_at(tokens, 0) in kinds and kind_at(tokens, len(tokens) - 1) not in kinds
    places: dict[int, int] = {}
    for kind in kinds:
        _refuse_ties(tokens, kind)
    for index, token in enumerate(tokens):
        if token.kind in kinds:
            continue
        sides = [(gap_at(tokens, index + 1), index + 1), (gap_at(tokens, index), index - 1)]
        free = [s for s in sides if kind_at(tokens, s[1]) in kinds and s[1] not in places]
        if not free:
            raise out_of_place(token)
        places[min(free[::-1] if numbers_follow else free, key=lambda s: s[0])[1]] = token.value
    return [_ranked(tokens, kind, places) for kind in kinds]


def _refuse_ties(tokens: Sequence[Token], kind: str) -> None:
    """`air = fire` is a tie, and so is `fire/earth` in `air > fire/earth`."""
    joints = [{*b.after} for a, b in pairwise(tokens) if a.kind == b.kind == kind]
    level = {"=", "/", "&", "+", ",", "and"} if any(">" in each for each in joints) else {"="}
    if any(each & level and not each & {">", "then"} for each in joints):
        raise Unclear("A ranking cannot have a tie.")


def _ranked(tokens: Sequence[Token], kind: str, places: dict[int, int]) -> list[Any]:
    items = [index for index, token in enumerate(tokens) if token.kind == kind]
    given = [places[index] for index in items if index in places]
    if sorted(given) == list(range(1, len(items) + 1)):
        items.sort(key=places.__getitem__)
    elif given and given != [1] * len(items):  # Markdown numbers a list of `1.` by itself.
        raise Unclear("Number a list from 1, with one number for each item, or not at all.")
    return [tokens[index].value for index in items]
