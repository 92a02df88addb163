"""Opening a player's move from a button, sending it, and locking in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cached_property

from api.discord import form_text
from api.discord.mentions import with_seats
from api.discord.menus import Menus
from api.discord.replies import BOX_LENGTH, Box, Reply
from api.discord.sender import Sender, game_over
from application.game.queries import Viewpoint
from application.game.submissions import Seen, Sending
from domain.errors import Conflict, Invalid, Refusal
from domain.model import Json
from domain.prose import counted
from domain.rules.form import Form, FormFaults
from domain.typed.lexer import quoted
from projections.game.views import PlayerView
from projections.game.visible import VisibleGame
from projections.messages import markup, phrases
from projections.messages.buttons import Press, Target, button, move_button, row
from projections.messages.markup import escape
from projections.shown_names import ShownNames

_SURE_OF_THE_PHASE = timedelta(seconds=3)
"""`/submit` names no phase, so one that is read later than this may have been for the last."""
_TOO_LATE = ("deadline_passed", "phase_not_open")


def move_rows(view: PlayerView) -> list[Json]:
    """The buttons for what the player can do now."""
    phase = view.phase
    if not (phase and view.takes_moves(phase.id)) or view.archived or view.player in view.absent:
        return []
    target, has_move = Target.of(view.id, phase.id, view.revision), view.choices is not None
    buttons = [move_button(target)] if has_move else []
    if view.locked:
        buttons.append(button("Unlock", target.id("unlock")))
    elif view.pace.close_when_locked and (view.submission if has_move else phase.everyone_locks_in):
        buttons.append(button("Lock in", target.id("lock")))
    return [row(*buttons)] if buttons else []


def draft_rows(target: Target, *, sendable: bool) -> list[Json]:
    send = [button("Send this", target.id("draft"), primary=True)] if sendable else []
    return [row(*send, button("Edit", target.id("edit"), primary=not sendable))]


class OwnMove:
    """The sender's, in the phase that is open in one of their games."""

    def __init__(self, sender: Sender, target: Target | None = None) -> None:
        self._sender = sender
        self._dealer = sender.dealer
        self._visitor, self._view = sender.seat(target)
        if (phase := self._view.phase) is None:
            raise game_over()
        self._phase = phase
        self._name = sender.phase_name(phase.id)
        self._target = Target.of(self._view.id, phase.id, self._view.revision)
        sent = self._view.submission
        self._move = sent.move if sent else None
        self._seen = Seen(self._view.revision, sent.receipt if sent else None, sender.at)

    def pressed(self, press: Press, values: Sequence[str], text: str) -> Reply | Box:
        draft = text if press.verb in ("typed", "draft") else None
        # Opening shows the move as it is now, so no ruling can have put that button out of date.
        opens = press.verb == "open" and press.target.phase == self._target.phase
        is_current = opens or press.target == self._target
        if not (is_current and self._view.takes_moves(self._phase.id)):
            return self._out_of_date(press.target, draft)
        if draft is not None:
            return self._send_text(draft)
        if press.verb in ("lock", "unlock"):
            return self._lock_in(press.verb == "lock")
        if self._view.player in self._view.absent:
            raise Conflict("player_out", f"You {phrases.ONLY_WATCHING}")
        if self._view.archived:
            raise Conflict("game_archived", "The game is archived, and takes no moves.")
        if self._form is None:
            title = self._sender.title(self._name)
            return Reply([title, "You have no move to send."], move_rows(self._view))
        if press.verb == "type" or (menus := Menus.of(self._form, self._move)) is None:
            return self._box(self._form)
        if press.verb == "open":
            return self._menus(menus)
        picked = menus.restored(press.details, values if press.verb == "pick" else None)
        if picked is None:
            return self._menus(menus, "**Your choices have changed.** Nothing was sent.")
        return self._send_picks(picked) if press.verb == "send" else self._menus(picked)

    def submit(self, text: str) -> Reply:
        if self._dealer.clock.now() - self._sender.at <= _SURE_OF_THE_PHASE:
            return self._send_text(text)
        asking = f"Dealer was held up. Is this still your move for {escape(self._name)}?"
        lines = [self._sender.title("your move is not sent yet"), asking]
        return Reply(lines, draft_rows(self._target, sendable=True), text)

    @cached_property
    def _visible(self) -> VisibleGame:
        return self._dealer.queries.visible(self._visitor, Viewpoint(self._view.revision))

    @cached_property
    def _form(self) -> Form | None:
        return self._dealer.pages.forms.form(self._visible, self._phase.id, self._view.player)

    @cached_property
    def _template(self) -> str | None:
        """None if the match has no words for this move."""
        return self._dealer.pages.forms.template(self._visible, self._phase.id, self._view.player)

    def _in_words(self, move: Json) -> str:
        if self._template is None and self._form:
            return form_text.write(self._form, move)
        return self._dealer.queries.in_words(self._view.id, self._phase.move, move)

    def _renamed(self, text: str) -> str:
        """With corrected names, unless it would then be read as another move, or as none."""

        def meant(words: str) -> Json:
            check = self._dealer.submissions.check
            return check(self._visitor, self._phase.id, self._sending(words)).move

        in_quotes = {seat: quoted(name) for seat, name in self._view.names.items()}
        for names in (self._sender.names, ShownNames(in_quotes, self._view.players)):
            with suppress(Refusal):
                if (renamed := names(text)) == text or meant(renamed) == meant(text):
                    return renamed
        return text

    def _sending(self, text: str) -> Sending:
        if self._template is None and self._form:
            return Sending(move=form_text.read(self._form, text))
        return Sending(text=text)

    def _standing(self) -> Iterator[str]:
        yield phrases.clock_line(self._phase)
        if self._view.set_aside:
            yield f"Your move was set aside. {escape(self._view.set_aside)}"
        if self._view.outdated:
            yield phrases.OUTDATED

    def _menus(self, menus: Menus, *first: str) -> Reply:
        title = self._sender.title(f"your move for {self._name}")
        stands = "The move that you sent stands" if self._move is not None else "Nothing is sent"
        until = f"{stands} until you press **Send move**."
        lines = [title, *first, *self._standing(), until, *menus.lines()]
        return Reply(lines, menus.rows(self._target, self._sender.names))

    def _box(self, form: Form) -> Box:
        texts = (
            *([] if self._move is None else [self._renamed(self._in_words(self._move))]),
            self._template or form_text.write(form, None),
        )
        # A move that had been cut to fit could be sent as another.
        text = next((each for each in texts if markup.length(each) <= BOX_LENGTH), "")
        lines = [*self._standing(), *form_text.guide(form)]
        title = f"{self._sender.names(self._name)}: {self._view.title}"
        return Box(self._target, title, text, lines)

    def _send_picks(self, menus: Menus) -> Reply:
        try:
            return self._send(Sending(move=menus.form.read(menus.typed)))
        except Refusal as refusal:
            if refusal.code in _TOO_LATE:
                return Reply(self._refused(refusal))
            faults = list(refusal.faults) if isinstance(refusal, FormFaults) else []
            return self._menus(menus.turned_to(faults), *self._refused(refusal))

    def _send_text(self, text: str) -> Reply:
        try:
            if not text.strip():
                raise Invalid("invalid_request", "The move is empty.")
            return self._send(self._sending(with_seats(text, self._dealer, self._view.id)))
        except Refusal as refusal:
            lines = self._refused(refusal)
            if refusal.code in _TOO_LATE or self._view.choices is None:
                return Reply(lines, draft=text)
            reading = refusal.extra.get("suggestion", {}).get("reading")
            reading = reading and self._renamed(reading)
            if reading and markup.length(reading) <= BOX_LENGTH:
                rows = draft_rows(self._target, sendable=True)
                return Reply([*lines, "Did you mean this?"], rows, reading)
            return Reply(lines, draft_rows(self._target, sendable=False), text)

    def _send(self, sending: Sending) -> Reply:
        submit, phase = self._dealer.submissions.submit, self._phase.id
        accepted = self._sender.write(lambda: submit(self._visitor, phase, sending, self._seen))
        lines = [
            self._sender.title(f"your move for {self._name} is in"),
            f"Receipt: `{accepted.receipt}`",
            *([f"It costs {counted(accepted.price, 'garnet')}."] if accepted.price else []),
            "It was read as:",
            *markup.quoted(accepted.reading if self._template else self._in_words(accepted.move)),
        ]
        return Reply(lines, move_rows(self._sender.look(self._visitor)))

    def _lock_in(self, locked: bool) -> Reply:
        lock_in, phase = self._dealer.submissions.lock_in, self._phase.id
        words = [] if self._move is None else markup.quoted(self._in_words(self._move))
        self._sender.write(lambda: lock_in(self._visitor, phase, locked, self._seen))
        state = "locked in" if locked else "no longer locked in"
        lines = [self._sender.title(f"you are {state} for {self._name}")]
        lines += ["Your move stands as:", *words] if words else []
        return Reply(lines, move_rows(self._sender.look(self._visitor)))

    def _refused(self, refusal: Refusal) -> list[str]:
        if isinstance(refusal, FormFaults) and self._form:
            labels = {field.name: field.label for field in self._form.fields}
            said = (f"{labels.get(name, name)}: {fault}" for name, fault in refusal.faults.items())
            refusal = Invalid(refusal.code, "\n".join(said))
        lines, deadline = self._sender.refused(refusal), self._phase.deadline
        was_open = self._phase.status == "open" and deadline and self._sender.at < deadline
        if refusal.code in _TOO_LATE and was_open:
            lines.append(
                "It reached Dealer in time, but the phase closed before it could be stored. "
                "The hosts can see it, and when it came, in the phase's audit. Use /dispute."
            )
        return lines

    def _out_of_date(self, target: Target, draft: str | None) -> Reply:
        lines, rows = [self._sender.title("nothing was sent")], move_rows(self._view)
        is_open = self._view.takes_moves(self._phase.id)
        if is_open and target.phase == self._target.phase:
            lines.append(
                f"A ruling has been made since then, so {escape(self._name)} may have changed "
                "or be played again. Look again before you send a move."
            )
            rows = draft_rows(self._target, sendable=False) if draft and rows else rows
        else:
            lines.append("That was for a phase that has closed.")
            lines += [f"**{escape(self._name)}** is open now."] if is_open else []
        return Reply(lines, rows, draft)
