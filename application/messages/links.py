"""Ties a Discord user to a seat with a one-time code, and finds the game that they mean."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import Field

from application.accounts.access import Access, token_hash
from application.accounts.callers import Caller, Scope, SeatHolder, Visitor
from application.channels.ports import SetupStore
from application.messages.codes import hashed_code, new_code
from application.messages.ports import Link, LinkStore, ScopeGames
from application.ports import Accounts, Stamper, Transactions
from application.season.access import SeasonAccess
from domain.errors import Conflict, Forbidden, Invalid, NotFound, Unauthenticated
from domain.model import Model, Seat
from domain.names import check_seated, fold
from projections.game.rows import GameSummary

CODE_LIFETIME = timedelta(hours=24)
_LOCK = "discord-links"


class LinkCode(Model):
    player: Seat
    code: str = Field(description="For `/link` in Discord. It works once, and replaces any other")
    expires_at: datetime


class Links:
    def __init__(
        self,
        transactions: Transactions,
        access: Access,
        accounts: Accounts,
        season_access: SeasonAccess,
        index: ScopeGames,
        store: LinkStore,
        setups: SetupStore,
        stamp: Stamper,
    ) -> None:
        self._transactions = transactions
        self._access = access
        self._accounts = accounts
        self._season_access = season_access
        self._index = index
        self._store = store
        self._setups = setups
        self._stamp = stamp

    def code_for_game(self, visitor: Visitor, player: Seat | None = None) -> LinkCode:
        """A seat in a season's game is the season's, so only that season's hosts give it out."""
        visitor.as_either()
        if season := self._access.game(visitor.game_id).season:
            return self.code_for_season(visitor.caller, season, player)
        if isinstance(visitor.caller, SeatHolder):
            return self._code(_own(visitor.caller, player))
        return self._code(_named(self._access.scope(visitor), player))

    def code_for_season(self, caller: Caller, season: str, player: Seat | None = None) -> LinkCode:
        if isinstance(caller, SeatHolder) and caller.scope == season:
            return self._code(_own(caller, player))
        return self._code(_named(self._season_access.scope(caller, season), player))

    def link(self, user: str, channel: str | None, code: str) -> SeatHolder:
        """The user takes the place of whoever was linked to that seat."""
        now = self._stamp.clock.now()
        with self._transactions.atomic(_LOCK):
            link = self._store.with_code(hashed_code(code))
            if not (link and self._holds(link) and now < (link.code_expires_at or now)):
                detail = "That code is wrong, used or out of date. Get a new one and try again."
                raise Invalid("bad_link_code", detail)
            for other in self._store.of_user(user):
                if other.holder.scope == link.holder.scope:
                    self._store.put(replace(other, user=None, channel=None, linked_at=None))
            self._store.put(
                Link(link.holder, link.token_hash, user=user, channel=channel, linked_at=now)
            )
        return link.holder

    def visit(
        self, user: str, channel: str | None, is_meant: Callable[[str], bool] | None = None
    ) -> Visitor:
        """Of several games: one that is running, then the one whose channel this is, then the
        newest. A finished game is still found, since its result can be disputed.
        `is_meant` is asked of each game's id."""
        seated = [
            (link, game)
            for link in self._links_of(user)
            for game in self._index.within(link.holder.scope)
            if link.holder.seat in game.players and (is_meant is None or is_meant(game.id))
        ]
        if not seated and is_meant:
            detail = "You have no seat in that game. If you should, get a code and use /link."
            raise Forbidden("not_seated", detail)
        if not seated:
            raise Conflict("no_game", "You are linked, but have no game yet in this season.")

        def fit(pair: tuple[Link, GameSummary]) -> tuple[bool, bool, int]:
            link, game = pair
            nearness = self._nearness(link, channel, game.id) if seated[1:] else 0
            return not game.archived, game.status == "running", nearness

        link, game = max(seated, key=fit)
        return self._access.visit(link.holder, game.id)

    def season_seat(self, user: str, channel: str | None, name: str | None = None) -> SeatHolder:
        """Of several seasons: one that is being played, then the one whose channel this is.
        It does not guess between those that are left, since a gift cannot be taken back."""
        fits = {}
        for link in self._links_of(user):
            with suppress(NotFound):
                season = self._season_access.summary(link.holder.scope)
                if name is None or fold(name) == fold(season.name):
                    fit = not season.archived, not season.champion, self._nearness(link, channel)
                    fits[link.holder, season.name] = fit
        best = [each for each, fit in fits.items() if fit == max(fits.values())]
        if not best:
            named = " of that name" if name else ""
            raise Conflict("no_season", f"You are not linked to a seat in a season{named}.")
        if best[1:]:
            names = "; ".join(each for _, each in best)
            raise Invalid("season_required", f"Say which season, with 'season': {names}.")
        return best[0][0]

    def shown_name(self, holder: SeatHolder) -> str:
        try:
            names = self._access.game(holder.scope).names
        except NotFound:
            names = self._season_access.summary(holder.scope).names
        return names.get(holder.seat, holder.seat)

    def seat_in(self, user: str, game_id: str) -> Seat | None:
        game = self._access.game(game_id)
        for link in filter(self._holds, self._store.of_user(user)):
            if link.holder.scope in (game_id, game.season) and link.holder.seat in game.players:
                return link.holder.seat
        return None

    def seat_in_season(self, user: str, season: str) -> Seat | None:
        holders = (link.holder for link in self._store.of_user(user) if self._holds(link))
        return next((each.seat for each in holders if each.scope == season), None)

    def _nearness(self, link: Link, channel: str | None, *games: str) -> int:
        """2 in a channel that Dealer made for it, 1 where the link was made, and else 0."""
        for scope in {link.holder.scope, *games}:
            setup = self._setups.get(scope)
            servers = setup.made.values() if setup and channel else ()
            if any(each.id == channel for made in servers for each in made.values()):
                return 2
        return int(link.channel == channel)

    def _links_of(self, user: str) -> list[Link]:
        if links := [link for link in self._store.of_user(user) if self._holds(link)]:
            return links
        detail = "You are not linked to a seat. Press Get a code on your own page, and use /link."
        raise Unauthenticated("not_linked", detail)

    def _code(self, holder: SeatHolder) -> LinkCode:
        code = new_code(self._stamp.entropy)
        expires_at = self._stamp.clock.now() + CODE_LIFETIME
        with self._transactions.atomic(_LOCK):
            link = self._store.of_seat(holder)
            if link is None or not self._holds(link):
                # Nobody is shown this token. Replacing the seat's tokens drops it, and the link.
                link = Link(holder, token_hash(self._access.mint(holder)))
            self._store.put(replace(link, code_hash=hashed_code(code), code_expires_at=expires_at))
        return LinkCode(player=holder.seat, code=code, expires_at=expires_at)

    def _holds(self, link: Link) -> bool:
        return self._accounts.holder(link.token_hash) == link.holder


def _own(holder: SeatHolder, player: Seat | None) -> SeatHolder:
    if player not in (None, holder.seat):
        raise Forbidden("not_your_seat", "Only a host can get a code for another player.")
    return holder


def _named(scope: Scope, player: Seat | None) -> SeatHolder:
    if player is None:
        raise Invalid("player_required", "Say whose code this is, with 'player'.")
    check_seated([player], scope.seats)
    return SeatHolder(scope.id, player)
