"""Which channels a game or a season should have now, what they are called and who reads them."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from application.accounts.access import Access
from application.accounts.callers import Scope
from application.channels.ports import Setup, SetupStore
from application.messages.ports import WebhookStore
from application.season.access import SeasonAccess
from domain.rules.audience import HOST, SPECTATOR, Viewer
from projections.game.rows import reader_of

_LONGEST_NAME = 90
"""Discord's 100, less room for a number."""


@dataclass(frozen=True)
class Wanted:
    viewer: Viewer
    name: str
    readers: tuple[str, ...] | None
    """Discord users, or None for the public."""
    is_pasted: bool
    """Whether a host has given these readers a Discord webhook by hand."""
    player: str | None = None
    token_hash: str | None = None
    """Of the player's link, so that a seat which changed hands changes the plan."""

    @property
    def key(self) -> str:
        return reader_of(self.viewer)


@dataclass(frozen=True)
class Plan:
    scope: Scope
    title: str
    hosts: tuple[str, ...]
    channels: tuple[Wanted, ...]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def category_name(self, number: int) -> str:
        name = " ".join(self.title.split())[:_LONGEST_NAME].strip() or "Dealer"
        return name if number == 1 else f"{name} {number}"


class Planner:
    def __init__(
        self, access: Access, seasons: SeasonAccess, setups: SetupStore, webhooks: WebhookStore
    ) -> None:
        self._access = access
        self._seasons = seasons
        self._setups = setups
        self._webhooks = webhooks

    def plan(self, setup: Setup) -> Plan:
        if setup.kind == "season":
            season = self._seasons.summary(setup.scope)
            title, seats, shown = season.name, season.players, season.names
        else:
            game = self._access.game(setup.scope)
            title, seats, shown = game.title, game.players, game.names
        hosts = tuple(sorted({h.user_id for h in self._setups.hosts(setup.scope) if h.user_id}))
        linked = self._setups.players(setup.scope)
        pasted = {
            each.viewer
            for each in self._webhooks.of([setup.scope])
            if each.format == "discord" and not each.owned
        }
        names = channel_names(["public", "hosts", *(shown.get(seat, seat) for seat in seats)])
        channels = [
            Wanted(SPECTATOR, next(names), None, SPECTATOR in pasted),
            Wanted(HOST, next(names), hosts, HOST in pasted),
        ]
        for seat, name in zip(seats, names, strict=True):
            viewer, (player, token) = Viewer(seat), linked.get(seat, (None, None))
            readers = tuple(sorted({player, *hosts})) if player else ()
            channels.append(Wanted(viewer, name, readers, viewer in pasted, player, token))
        return Plan(Scope(setup.kind, setup.scope, seats), title, hosts, tuple(channels))


def channel_names(names: Iterable[str]) -> Iterator[str]:
    """As Discord would write them, and all different."""
    taken: set[str] = set()
    for name in names:
        # Of ASCII, Discord keeps only these. Other scripts need their combining marks.
        words = re.findall(r"[a-z0-9_\x80-\U0010ffff]+", " ".join(name.lower().split()))
        plain = "-".join(words)[:_LONGEST_NAME] or "player"
        numbered = (plain if number == 1 else f"{plain}-{number}" for number in count(1))
        taken.add(free := next(each for each in numbered if each not in taken))
        yield free
