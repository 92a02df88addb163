"""The Discord user who sent an interaction: their seat, and the one way to change anything."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from api.discord.deferring import Job
from api.discord.interactions import FRESH_FOR, Interaction
from api.wiring import Dealer
from application.accounts.callers import Visitor
from application.slow_work import Tries
from domain.errors import Conflict, Refusal
from domain.model import PhaseId
from projections.game.views import PlayerView
from projections.messages import phrases
from projections.messages.buttons import Target, short_hash
from projections.messages.markup import escape
from projections.shown_names import ShownNames

T = TypeVar("T")


class Repeated(Exception):
    """The interaction has been acted on before."""


class Sender:
    def __init__(self, dealer: Dealer, asked: Interaction, at: datetime, job: Job) -> None:
        assert asked.id is not None
        assert asked.sender is not None
        self.dealer = dealer
        self.user = asked.sender.id
        self.channel = asked.channel_id
        self.guild = asked.guild_id
        self.permissions = int(asked.member.permissions) if asked.member else 0
        self.at = at
        """When the interaction came in."""
        self.names = ShownNames({})
        self._id = asked.id
        self._job = job
        self._view: PlayerView | None = None

    def seat(self, target: Target | None = None) -> tuple[Visitor, PlayerView]:
        """A `target` only chooses among this user's own games."""
        is_meant = (lambda game: short_hash(game) == target.game) if target else None
        visitor = self.dealer.messages.links.visit(self.user, self.channel, is_meant)
        return visitor, self.look(visitor)

    def look(self, visitor: Visitor) -> PlayerView:
        view = self._view = PlayerView.model_validate_json(self.dealer.queries.now_json(visitor))
        self.names = ShownNames(view.names, (view.title, *view.players))
        return view

    def write(self, change: Callable[[], T]) -> T:
        """At most once for an interaction, however often it is sent and to whichever server."""
        self._job.begin_writing(self._spend_id)
        return Tries(self.dealer.database).until_done(change)

    def title(self, what: str) -> str:
        assert self._view is not None
        return phrases.title(self._view.title, what)

    def phase_name(self, phase: PhaseId) -> str:
        assert self._view is not None
        return self.dealer.rules.naming(self._view.match).phase(phase)

    def refused(self, refusal: Refusal) -> list[str]:
        detail = refusal.detail
        if view := self._view:
            detail = self.dealer.rules.naming(view.match).within(detail, view.phases)
        return ["**That did not go through.**", *map(escape, detail.splitlines())]

    def with_names(self, lines: Iterable[str]) -> list[str]:
        shown = self.names.escaped(escape)
        return [line if line.startswith("```") else shown(line) for line in lines]

    def _spend_id(self) -> None:
        now = self.dealer.clock.now()
        if not self.dealer.messages.interactions.is_new(self._id, now, now + 2 * FRESH_FOR):
            raise Repeated


def game_over() -> Conflict:
    return Conflict("game_over", "The match is over.")
