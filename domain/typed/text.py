"""Evens out the many ways in which one character can be typed. Names get the same treatment."""

import re
import unicodedata
from functools import cache

import emoji

from domain.names import fold

_SHOWN = 40
_UNSEEN = re.compile("[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
_ALIKE = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´′", "'")
    | dict.fromkeys("“”„‟«»″「」『』", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("→⇒➡➔➜➝➞➢➤⇨⟶⟹›≫", ">")
    | dict.fromkeys("←⇐⬅⟵‹≪", "<")
    | {"、": ",", "。": ".", "×": "x", "❓": "?", "❔": "?", "¿": "?", "❗": "!", "➕": "+"}
    # Folding would take these strokes for accents, and turn the meaning round.
    | dict.fromkeys("\u0335\u0336\u0337\u0338", "~~")
    | dict.fromkeys("≠≯≮", "!=")
)
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_CUSTOM_EMOJI = re.compile(r"<a?(:\w{1,40}:)\d{1,24}>")
_TONE = re.compile(
    r"(?<=:):skin-tone-\d:|_(?:tone\d|(?:medium[_-])?(?:light|medium|dark)_skin_tone)(?=:)"
)
_SHORT_CODE = re.compile(r":([a-z0-9_+-]{1,40}):")
_DISCORD_CODES = {
    "vulcan": "🖖",
    "spock": "🖖",
    "raised_hand_with_part_between_middle_and_ring_fingers": "🖖",
    "back_of_hand": "🤚",
    "hand_splayed": "🖐",
    "shaking_hands": "🤝",
    "slight_smile": "🙂",
    "fingers_crossed": "🤞",
    "dagger_knife": "🗡",
    "flame": "🔥",
}


def clean(text: str) -> str:
    """Folded, with emoji for their short codes, and with line breaks kept."""
    unseen = {ord(letter): None for letter in set(text) if unicodedata.category(letter) == "Cf"}
    lines = text.translate(_ALIKE).translate(unseen).splitlines()
    folded = "\n".join(" ".join(x.lower().split()) if x.isascii() else fold(x) for x in lines)
    coded = _TONE.sub("", _CUSTOM_EMOJI.sub(r"\1", _ESCAPE.sub("", folded)))
    return _UNSEEN.sub("", _SHORT_CODE.sub(_emoji, coded))


def in_word(letter: str) -> bool:
    return bool(letter) and unicodedata.category(letter)[0] in "LMN"


def word_end(text: str, start: int, *, digits: bool = True) -> int:
    end = start
    while end < len(text) and in_word(text[end]) and (digits or not text[end].isdecimal()):
        end += 1
    return end


def words_of(text: str) -> list[str]:
    return "".join(letter if in_word(letter) else " " for letter in text).split()


def shown(text: str) -> str:
    """A piece of what was typed, fit to quote in a refusal."""
    short = "".join(c if c.isprintable() else "\ufffd" for c in text[:_SHOWN])
    return f"'{short}…'" if len(text) > _SHOWN else f"'{short}'"


def _emoji(code: re.Match[str]) -> str:
    text, (start, end) = code.string, code.span()
    if start and in_word(text[start - 1]) and in_word(text[end : end + 1]):
        return code[0]  # As in `left:up:mira`.
    return _short_codes().get(code[1], code[0])


@cache
def _short_codes() -> dict[str, str]:
    codes = {
        name.strip(":").lower(): picture.replace("\u200d", "").translate(_ALIKE)
        for picture, data in emoji.EMOJI_DATA.items()
        for name in (data["en"], *data.get("alias", ()))
    }
    return codes | _DISCORD_CODES
