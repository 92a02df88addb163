"""Discord's Markdown: keeping users' text as text, timestamps, and the length of a message."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from domain.model import Json

MESSAGE_LENGTH = 2000
NO_LINK_PREVIEWS = 1 << 2

_MARKS = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+](?= )|(?<=\d)\.(?= )")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_CODE_BLOCK = re.compile(r"```\n(.*)\n```", re.DOTALL)
_QUOTE = "> "
_ZERO_WIDTH_SPACE = "\u200b"


def escape(text: str) -> str:
    """One line that Discord shows as written: no formatting, link or mention."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _MARKS.sub(_escaped, line).replace("@", f"@{_ZERO_WIDTH_SPACE}")


def unmarked(line: str) -> str:
    """As Discord would show it, without the bold."""
    return re.sub(r"\\(.)|\*\*", lambda mark: mark[1] or "", line)


def quoted(text: str) -> list[str]:
    return [_QUOTE + line for line in map(escape, text.splitlines()) if line]


def is_quoted(line: str) -> bool:
    return line.startswith(_QUOTE)


def code_block(text: str) -> str:
    return "```\n" + text.replace("`", f"`{_ZERO_WIDTH_SPACE}") + "\n```"


def moment(at: datetime) -> str:
    """Each reader sees it in their own zone, and as a countdown."""
    seconds = int(at.timestamp())
    return f"<t:{seconds}:F> (<t:{seconds}:R>)"


def post(content: str, flags: int = 0) -> Json:
    """A message that can ping nobody, whatever it holds."""
    mentions: Json = {"parse": []}
    return {"content": content, "allowed_mentions": mentions, "flags": flags | NO_LINK_PREVIEWS}


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which the limit might be counted."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(lines: Iterable[str], limit: int = MESSAGE_LENGTH) -> list[str]:
    """As few messages as hold the lines, breaking a line only if it is too long by itself."""
    messages = [""]
    for line in lines:
        for piece in _pieces(line, limit):
            joined = f"{messages[-1]}\n{piece}" if messages[-1] else piece
            if length(joined) <= limit:
                messages[-1] = joined
            else:
                messages.append(piece)
    return [message.strip("\n") for message in messages if message.strip()]


def _escaped(mark: re.Match[str]) -> str:
    numbers_a_list = mark.string[: mark.start()].isdigit()
    return mark[0] if mark[0] == "." and not numbers_a_list else f"\\{mark[0]}"


def _pieces(line: str, limit: int) -> Iterator[str]:
    if length(line) > limit and (block := _CODE_BLOCK.fullmatch(line)):
        room = limit - len(code_block(""))
        yield from (f"```\n{each}\n```" for each in split(block[1].split("\n"), room))
        return
    prefix = _QUOTE if line.startswith(_QUOTE) else ""
    while length(line) > limit:
        head = line.encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")
        if (space := head.rfind(" ")) > len(head) // 2:
            head = head[:space]
        if (len(head) - len(head.rstrip("\\"))) % 2:
            head = head[:-1]  # A backslash stays with the mark that it escapes.
        yield head
        line = prefix + line[len(head) :].lstrip(" ")
    yield line
