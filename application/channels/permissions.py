"""Discord's permissions: those that Dealer's bot needs, and those that it sets on a channel."""

from collections.abc import Iterable
from enum import IntFlag

from pydantic import BaseModel


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_CHANNELS = 1 << 4
    MANAGE_SERVER = 1 << 5
    VIEW_CHANNELS = 1 << 10
    SEND_MESSAGES = 1 << 11
    READ_MESSAGE_HISTORY = 1 << 16
    MANAGE_ROLES = 1 << 28
    MANAGE_WEBHOOKS = 1 << 29
    USE_APPLICATION_COMMANDS = 1 << 31


_TO_PLAY = (
    Permission.VIEW_CHANNELS
    | Permission.SEND_MESSAGES
    | Permission.READ_MESSAGE_HISTORY
    | Permission.USE_APPLICATION_COMMANDS
)
NEEDED = (
    _TO_PLAY | Permission.MANAGE_CHANNELS | Permission.MANAGE_ROLES | Permission.MANAGE_WEBHOOKS
)
"""A bot can grant only what it has itself."""
_ROLE, _MEMBER = 0, 1


class Overwrite(BaseModel, frozen=True):
    id: str
    type: int
    allow: int = 0
    deny: int = 0


def has(permissions: int, wanted: Permission) -> bool:
    return bool(permissions & Permission.ADMINISTRATOR) or permissions & wanted == wanted


def lacking(permissions: int) -> list[str]:
    """Of those needed, as Discord's settings name them."""
    absent = (each for each in NEEDED if not has(permissions, each))
    return [str(each.name).replace("_", " ").title() for each in absent]


def public(bot: str) -> list[Overwrite]:
    """Discord hides from a bot, too, any channel that it may not view."""
    return [Overwrite(id=bot, type=_MEMBER, allow=Permission.VIEW_CHANNELS)]


def category(guild: str, bot: str) -> list[Overwrite]:
    """Private, so that a channel which someone syncs with it opens to nobody. And unlike any
    channel's, since Discord passes a category's changes on to each channel that is the same."""
    return [Overwrite(id=bot, type=_MEMBER, allow=_TO_PLAY), _hidden(guild)]


def private(guild: str, bot: str, readers: Iterable[str] = ()) -> list[Overwrite]:
    let_in = (Overwrite(id=each, type=_MEMBER, allow=_TO_PLAY) for each in readers)
    return [*public(bot), _hidden(guild), *let_in]


def _hidden(guild: str) -> Overwrite:
    """The role @everyone has the server's own id."""
    return Overwrite(id=guild, type=_ROLE, deny=Permission.VIEW_CHANNELS)
