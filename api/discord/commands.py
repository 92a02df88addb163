"""What each slash command does, and the lines of its reply. The most needed lines come first."""

import re
from collections.abc import Iterator, Mapping

from api.discord.mentions import named_player, with_seats
from api.discord.moves import OwnMove, move_rows
from api.discord.replies import Reply
from api.discord.rules_pages import rules_pages
from api.discord.sender import Sender, game_over
from api.discord.unconfirmed import Shown, Unconfirmed
from application.accounts.callers import SeatHolder, Visitor
from application.game.actions import ActionSending
from application.season.garnets import GarnetGift
from domain import limits
from domain.errors import Conflict, Invalid
from domain.model import Json
from domain.parsing import parse
from domain.prose import counted
from domain.typed.syntax import BLANK
from projections.game.actions import OfferView, lately_set_aside
from projections.game.views import PhaseNow, PlayerView
from projections.messages import markup, phrases
from projections.messages.buttons import button, row
from projections.messages.markup import escape
from projections.season.views import PublicSeasonView
from projections.shown_names import ShownNames


class SlashCommand:
    def __init__(self, sender: Sender, options: Mapping[str, str]) -> None:
        self._sender = sender
        self._dealer = sender.dealer
        self._links = sender.dealer.messages.links
        self._options = options
        self._rows: list[Json] = []

    def run(self, name: str) -> Reply:
        if name == "submit":
            text = self._text("move")
            return OwnMove(self._sender).submit(text)
        commands = {
            "link": self._link,
            "act": self._act,
            "status": self._status,
            "rules": self._rules,
            "dispute": self._dispute,
            "ask": self._ask,
            "give": self._give,
            "setup": self._setup,
        }
        if name not in commands:
            raise Invalid("unknown_command", f"Dealer has no command /{name[:32]}.")
        lines = list(commands[name]())
        return Reply(lines, self._rows)

    def confirm(self, ticket: str) -> Reply:
        def take(shown: Shown) -> list[str]:
            return self._sender.with_names(list(self._take(shown)))

        unconfirmed = Unconfirmed(self._dealer, self._sender.user)
        return Reply(self._sender.write(lambda: unconfirmed.take(ticket, take)))

    def _link(self) -> Iterator[str]:
        sender, code = self._sender, self._text("code")
        holder = sender.write(lambda: self._links.link(sender.user, sender.channel, code))
        name = escape(self._links.shown_name(holder))
        yield f"You are now linked as **{name}**. Once your game has begun, try /status."

    def _setup(self) -> Iterator[str]:
        sender, code, confirm = (
            self._sender,
            self._text("code"),
            self._dealer.channels.setups.confirm,
        )
        sender.write(lambda: confirm(code, sender.user, sender.guild, sender.permissions))
        yield "Dealer is setting up the channels here, and you can read them all as a host."
        yield "Its Settings page shows how far it has got, and who has yet to link."

    def _act(self) -> Iterator[str]:
        visitor, view = self._sender.seat()
        if view.phase is None:
            raise game_over()
        sending = ActionSending(text=with_seats(self._text("action"), self._dealer, view.id))
        action = self._dealer.actions.check(visitor, view.phase.id, sending)
        shown = Shown(game=view.id, revision=view.revision, action=action)
        keep = Unconfirmed(self._dealer, self._sender.user).keep
        self._rows = [row(button("Confirm", self._sender.write(lambda: keep(shown)), primary=True))]
        cost = f"costs {counted(action.price, 'garnet')}, " if action.price else ""
        yield self._sender.title(f"confirm your action in {self._sender.phase_name(action.phase)}")
        yield f"Nothing has happened yet. It {cost}takes effect at once, and cannot be taken back."
        yield from markup.quoted(action.reading)

    def _take(self, shown: Shown) -> Iterator[str]:
        (visitor, view), action = self._sender.seat(), shown.action
        sending = ActionSending(action=action.action, move=action.move)
        is_as_shown = (view.id, view.revision) == (shown.game, shown.revision)
        if not (
            is_as_shown and self._dealer.actions.check(visitor, action.phase, sending) == action
        ):
            raise Conflict("action_changed", "The game has changed since then. Use /act again.")
        taken = self._dealer.actions.take(visitor, action.phase, sending)
        yield self._sender.title(f"your action in {self._sender.phase_name(taken.phase)} is taken")
        yield from markup.quoted(taken.reading)
        yield from phrases.entry_lines(taken.entries, view.player)
        if taken.awaits_reply:
            yield "A host will reply. /status will show it."
        yield f"Receipt: `{taken.receipt}`"

    def _own_actions(self, view: PlayerView) -> Iterator[str]:
        aside = lately_set_aside(view.actions, view.phases)
        yield from phrases.set_aside_lines(aside, view.player)
        if offers := [each for each in view.offers if each.uses_left != 0]:
            yield "For /act:"
            yield markup.code_block("\n".join(map(_offer_line, offers)))
        for each in reversed(view.actions):
            if each.reply:
                yield f"The host's reply to your {escape(each.reading)}:"
                yield from markup.quoted(each.reply)

    def _status(self) -> Iterator[str]:
        visitor, view = self._sender.seat()
        phase, self._rows = view.phase, move_rows(view)
        yield self._sender.title(
            self._sender.phase_name(phase.id) if phase else "the match is over"
        )
        yield f"You are **{escape(view.player)}**."
        if phase:
            yield (
                "The game is archived, and takes no moves."
                if view.archived
                else phrases.clock_line(phase)
            )
            yield from phrases.reserve_lines(phase)
            yield from phrases.entry_lines(phase.entries, view.player)
            yield from self._own_move(visitor, view, phase)
        yield from self._own_actions(view)
        if view.result:
            yield from phrases.result_lines(view.result)
        yield from ["**Standing**", *phrases.score_lines(view.totals, {}, view.garnets)]

    def _own_move(self, visitor: Visitor, view: PlayerView, phase: PhaseNow) -> Iterator[str]:
        queries = self._dealer.queries
        if view.player in view.absent:
            yield f"You {phrases.ONLY_WATCHING}"
            return
        if view.set_aside:
            cause = "A ruling or an action" if view.offers else "A ruling"
            yield f"{cause} set your move aside. {escape(view.set_aside)}"
        if view.submission:
            by = phrases.ENTERED_BY[view.submission.entered_by]
            yield f"Your move{by}, locked in:" if view.locked else f"Your move{by}:"
            words = queries.in_words(view.id, phase.move, view.submission.move)
            yield from markup.quoted(words)
            if view.outdated:
                yield phrases.OUTDATED
        elif view.choices is None:
            yield "You have no move to send."
        else:
            yield f"You have not sent a move. If you send nothing: {escape(phase.on_miss)}"
        if view.choices is not None and (template := queries.template(visitor, phase.id)):
            yield "For /submit:"
            # A command's option is one line.
            yield markup.code_block("; ".join(template.splitlines()))

    def _rules(self) -> Iterator[str]:
        visitor = self._links.visit(self._sender.user, self._sender.channel)
        pages = rules_pages(self._dealer.messages.conversations.rules_page(visitor))
        numbers = [str(number) for number in range(1, len(pages) + 1)]
        if (asked := self._options.get("page", "1")) not in numbers:
            raise Invalid("no_such_page", f"The rules have {counted(len(pages), 'page')}.")
        page = int(asked)
        yield pages[page - 1]
        onward = f" For the next, use `/rules page:{page + 1}`." if page < len(pages) else ""
        yield f"-# Page {page} of {len(pages)}.{onward}"

    def _dispute(self) -> Iterator[str]:
        visitor, view = self._sender.seat()
        resolved = view.phases[:-1] if view.phase else view.phases
        naming = self._dealer.rules.naming(view.match)
        ids = {_words(name): each for each in view.phases for name in (naming.phase(each), each)}
        asked = self._options.get("phase", "").strip()
        phase = ids.get(_words(asked), asked) or next(reversed(resolved or view.phases), "")
        text = self._text("text")
        number = self._sender.write(lambda: self._dealer.rulings.dispute(visitor, phase, text))
        yield self._sender.title(
            f"your dispute of {self._sender.phase_name(phase)} is with the hosts"
        )
        yield f"It is dispute {number}. No other player can see it."

    def _ask(self) -> Iterator[str]:
        text, conversations = self._text("question"), self._dealer.messages.conversations
        if self._is_about_the_season():
            holder, season = self._season()
            remarks, of = conversations.of_season(holder, season.id), season.name
        else:
            visitor, view = self._sender.seat()
            remarks, of = conversations.of_game(visitor), view.title
        self._sender.write(lambda: remarks.ask(text))
        yield phrases.title(of, "your question is with the hosts")
        yield "No other player sees it, though a host may publish it without your name."
        yield "The answer comes to your private channel, if you have one, and to your page."

    def _is_about_the_season(self) -> bool:
        if about := self._options.get("about", "season" if "season" in self._options else None):
            return about == "season"
        try:
            view = self._sender.seat()[1]
        except Conflict:  # Their season has no game yet.
            return True
        return view.season is not None and view.phase is None

    def _give(self) -> Iterator[str]:
        holder, season = self._season()
        to = named_player(self._text("to"), self._dealer, season)
        asked = {"to": to, "garnets": _number(self._text("garnets"))}
        gift = parse(GarnetGift, asked, code="invalid_request", subject="The gift")
        left = self._sender.write(
            lambda: self._dealer.seasons.garnets.give(holder, season.id, gift)
        )
        yield phrases.title(season.name, f"you gave {to} {counted(gift.garnets, 'garnet')}")
        held = f", of which {left.held} held for a move" if left.held else ""
        yield f"You have {counted(left.garnets, 'garnet')} left{held}."

    def _season(self) -> tuple[SeatHolder, PublicSeasonView]:
        sender = self._sender
        holder = self._links.season_seat(sender.user, sender.channel, self._options.get("season"))
        public = self._dealer.seasons.queries.now_json(None, holder.scope)
        season = PublicSeasonView.model_validate_json(public)
        sender.names = ShownNames(season.names, (season.name, *season.players))
        return holder, season

    def _text(self, option: str) -> str:
        text = self._options.get(option, "").strip()
        if not 0 < len(text) <= limits.TEXT_LENGTH:
            detail = f"Give '{option}' in 1 to {limits.TEXT_LENGTH} characters."
            raise Invalid("invalid_request", detail)
        return text


def _number(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _offer_line(offer: OfferView) -> str:
    fields = "; ".join(f"{each['name']}: {BLANK}" for each in offer.fields)
    price = f"({counted(offer.price, 'garnet')})" if offer.price else ""
    return " ".join(filter(None, [offer.name, fields, price]))


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
