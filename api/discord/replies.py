"""What Dealer answers an interaction with: a private message, or a box to type in."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.model import Json
from projections.messages import markup
from projections.messages.buttons import Target, button, row

EPHEMERAL = 1 << 6
BOX_LENGTH = 4000

_TEXT_INPUT, _TEXT, _LABEL, _PARAGRAPH = 4, 10, 18, 2
_TITLE_LENGTH = 45
_CUT = "\n…"
_BEGINS, _ENDS = "```\n", "\n```"
_LIKE_A_BACKTICK = "\u02cb"
"""It cannot end a block of code, and unlike an escape it makes the text no longer."""


@dataclass(frozen=True)
class Reply:
    lines: Sequence[str]
    """The most needed first, since those that do not fit are left out."""
    rows: Sequence[Json] | None = ()
    """None leaves the pressed message its menus, buttons and draft."""
    draft: str | None = None
    """Text that is not sent. Discord hands it back with a press, so Dealer need not keep it."""

    def message(self) -> Json:
        message = markup.post(_fitted(self.lines), EPHEMERAL)
        if self.rows is None or self.rows or self.draft:
            message["flags"] = EPHEMERAL  # Hiding links' previews would hide a draft too.
        if self.rows is None:
            return message
        draft = clipped(self.draft or "", BOX_LENGTH).replace("`", _LIKE_A_BACKTICK)
        embeds = [{"description": f"{_BEGINS}{draft}{_ENDS}"}] if draft else []
        return message | {"components": list(self.rows), "embeds": embeds}


@dataclass(frozen=True)
class Box:
    target: Target
    title: str
    text: str
    lines: Sequence[str]
    """Shown above it."""

    def modal(self) -> Json:
        box = {"type": _TEXT_INPUT, "custom_id": "move", "style": _PARAGRAPH}
        filled = {"value": clipped(self.text, BOX_LENGTH)} if self.text else {}
        above = [{"type": _TEXT, "content": _fitted(self.lines)}] if any(self.lines) else []
        labelled = {"type": _LABEL, "label": "Your move", "component": box | filled}
        return {
            "custom_id": self.target.id("typed"),
            "title": clipped(self.title, _TITLE_LENGTH),
            "components": [*above, labelled],
        }

    def behind_a_button(self) -> Reply:
        """Discord opens a box only as the first answer, and this button needs no database."""
        opener = button("Open the box", self.target.id("edit"), primary=True)
        return Reply([f"### {markup.escape(self.title)}", *self.lines], [row(opener)], self.text)


def draft_in(description: str) -> str:
    return description.removeprefix(_BEGINS).removesuffix(_ENDS).replace(_LIKE_A_BACKTICK, "`")


def clipped(text: str, limit: int) -> str:
    if markup.length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)]
    return kept.decode("utf-16-le", "ignore") + "…"


def _fitted(lines: Sequence[str]) -> str:
    first, *rest = markup.split(lines, markup.MESSAGE_LENGTH - len(_CUT))
    return first + _CUT if rest else first
