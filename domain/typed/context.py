"""Uses what stands around a place to narrow its readings, and clears away chatter and marks."""

from collections.abc import Sequence
from dataclasses import replace

from domain.typed.common_words import ADDRESSING, PREPOSITIONS
from domain.typed.lexer import Place
from domain.typed.text import shown, words_of
from domain.typed.tokens import (
    CHATTER,
    DOUBT,
    MARK,
    NOTHING,
    NUMBER,
    OPENER,
    PLAYER,
    Gap,
    Token,
    Unclear,
)

_IDLE = (CHATTER, OPENER, MARK)
_PREPOSITIONS = PREPOSITIONS.split("|")
_ADDRESSING = ADDRESSING.split("|")
_EMPHASIS = ("*", "_", "`")
_END = Token(MARK, Gap.EDGE, "\n")
_LIST_MARKS = (".", ")", "]")
_LOOSE_LIST_MARKS = (":", "-")


def narrowed(places: Sequence[Place], raw: str, name_kinds: set[str]) -> list[Place]:
    """Chatter can be dropped unseen, so a name is taken for it only where no name would stand."""
    as_typed = set(words_of(raw))
    kept: list[Place] = []
    before = _END
    for index, place in enumerate(places):
        after = places[index + 1][0] if index + 1 < len(places) else _END
        names = [token for token in place if token.kind in name_kinds]
        if names and any(token.kind in (CHATTER, OPENER) for token in place):
            word = place[0].text
            if names[0].last_resort:
                place = _start_of_a_name(place, before, after, word.title() in as_typed)
            elif not (
                (word in as_typed or word == "i" or _parts(before) == Gap.STOP)
                and after.kind != MARK
                and (word in _PREPOSITIONS or not name_kinds & {before.kind, after.kind})
            ):
                place = names
        kept.append(place)
        before = place[0]
    return kept


def _start_of_a_name(place: Place, before: Token, after: Token, capital: bool) -> Place:
    """`mourn To` is Tom, and `give to Mira` has no Tom in it."""
    words = [token for token in place if not token.last_resort]
    if _parts(before) == Gap.STOP:
        return words
    if capital and len(place[0].text) > 1:
        if _parts(after):
            return [replace(token, last_resort=False) for token in place if token.last_resort]
        return place
    return place if _parts(after) and before.kind != CHATTER and not _parts(before) else words


def with_empty_fields(places: Sequence[Place]) -> list[Place]:
    """`Blocks: -` and `Blocks: no` say `Blocks: none`, as does a last label left blank.

    With nothing else in the text, it is a form that was not filled in.
    """
    kept = list(places)
    plain = [(at, each[0]) for at, each in enumerate(places) if each[0].text not in _EMPHASIS]
    meant = sum(token.kind not in (*_IDLE, DOUBT) for _, token in plain)
    ends = [*(token for _, token in plain[2:]), _END]
    for (_, before), (at, token), after in zip(plain, plain[1:], ends, strict=False):
        empty = (token.kind, token.text) in ((MARK, "-"), (DOUBT, "no")) and len(places[at]) == 1
        closed = after.kind == MARK and after.text in ("\n", ";", "|")
        if before.text == ":" and empty and closed and meant > 1:
            kept[at] = [Token(NOTHING, None, token.text)]
    said = [token for _, token in plain if token.text != "\n"]
    if meant > 1 and said[-1].text == ":" and said[-2].kind not in _IDLE:
        kept.append([Token(NOTHING, None, "")])
    return kept


def without_numbering(places: Sequence[Place], *, ranked: bool) -> list[Place]:
    """Takes out the `1.` and `2)` of a list. In a ranking the numbers stay, less their marks."""
    kept: list[Place] = []
    last, begun, in_list, skip = 0, False, False, False
    for index, place in enumerate(places):
        if skip:
            skip = False
            continue
        number = next((token for token in place if token.kind == NUMBER), None)
        mark, item = ([each[0] for each in places[index + 1 : index + 3]] + [_END, _END])[:2]
        if number and item.text != "\n":
            counts = number.value == last + 1 or (number.value == 1 and not begun)
            keycap = mark.kind != MARK and (last > 0 or not begun)
            if mark.text in _LIST_MARKS and (ranked or (counts and (in_list or not begun))):
                last, in_list, skip = number.value, True, True
                kept.append([number] if ranked else [Token(MARK, Gap.STOP, "\n")])
                continue
            if counts and not ranked and (keycap or (mark.text in _LOOSE_LIST_MARKS and not begun)):
                last = number.value
                place = [*place, Token(MARK, Gap.STOP, "\n", last_resort=True)]
        if place[0].text == "\n":
            begun = in_list = False
        elif place[0].kind not in _IDLE:
            begun = True
        kept.append(place)
    return kept


def meaningful(tokens: Sequence[Token]) -> list[Token]:
    """The tokens that carry the move, each knowing what stood before it."""
    kept: list[Token] = []
    gap, between = Gap.EDGE, list[str]()
    for index, token in enumerate(tokens):
        greeted = [word for word in between if word != "@"][-1:] if token.kind == PLAYER else []
        if greeted and greeted[0] in _ADDRESSING and token.text != "me":
            raise Unclear(f"This may be only a word to {token.value}: send only the move.")
        if token.kind == OPENER and kept and not _is_apology(tokens, index):
            raise Unclear(f"{shown(token.text)} sounds like a change of mind: send only the move.")
        if token.kind not in _IDLE:
            kept.append(replace(token, gap=gap, after=tuple(between)))
            gap, between = Gap.NONE, []
            continue
        after_a_label = between[:1] == [":"] and token.text == "\n"
        shortened = token.text == "." and not between and kept and _is_initial(kept[-1])
        if not (after_a_label or shortened):
            gap = max(gap, _parts(token))
        between.append(token.text)
    return kept


def _is_apology(tokens: Sequence[Token], index: int) -> bool:
    """A `sorry` corrects nothing if it comes last, or in brackets at the end of a part."""
    if tokens[index].text != "sorry":
        return False
    rest = "".join(token.text for token in tokens[index + 1 :] if token.text != "!")
    aside = tokens[index - 1].text == "(" and rest[:2] in ("),", ").", ");", ")\n")
    return aside or all(token.kind in (CHATTER, MARK) for token in tokens[index + 1 :])


def _is_initial(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isalpha()


def _parts(token: Token) -> Gap:
    return min(Gap(token.value), Gap.STOP) if token.kind == MARK else Gap.NONE
