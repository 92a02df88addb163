"""How a call to Discord's API fails. No error holds a token, or the path that was called."""

import math

from domain.errors import Conflict
from domain.prose import counted

_STOPPED_BY_FIREWALL = 40333


def may_pass(status: int, number: int | None) -> bool:
    """Whether the same request may well be taken later."""
    return status >= 500 or status in (408, 429) or number in (None, _STOPPED_BY_FIREWALL)


class DiscordRefused(Conflict):
    def __init__(self, detail: str, status: int, number: int | None) -> None:
        super().__init__("discord_refused", detail)
        self.status = status
        self.number = number
        """Discord's own code. None if something other than Discord answered."""


class NoAccess(DiscordRefused):
    """The bot may not see or change that."""


class DiscordUnreachable(Conflict):
    """Discord may or may not have done what was asked."""

    def __init__(self, why: str) -> None:
        super().__init__("discord_unreachable", f"Could not reach Discord. {why}")


class DiscordBusy(DiscordRefused):
    def __init__(self, seconds: float) -> None:
        wait = counted(math.ceil(seconds), "second")
        super().__init__(f"Discord asks Dealer to wait {wait}.", 429, 0)
        self.seconds = seconds
