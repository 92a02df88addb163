"""Answers one signed request from Discord. The request's own thread never uses the database."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

import structlog

from api.discord import interactions
from api.discord.commands import SlashCommand
from api.discord.deferring import GivenUp, Job
from api.discord.interactions import Interaction
from api.discord.moves import OwnMove, draft_rows
from api.discord.replies import EPHEMERAL, Box, Reply
from api.discord.sender import Repeated, Sender
from api.wiring import Dealer
from application.messages.discord_errors import DiscordRefused, DiscordUnreachable
from domain.errors import Conflict, Invalid, Refusal
from domain.model import Json
from infrastructure.storage.database import UNAVAILABLE
from projections.messages.buttons import Press
from projections.messages.markup import NO_LINK_PREVIEWS

log = structlog.get_logger()

_PONG, _MESSAGE, _MESSAGE_LATER, _UPDATE_LATER, _UPDATE, _MODAL = 1, 4, 5, 6, 7, 9
_TAKEN = (interactions.COMMAND, interactions.COMPONENT, interactions.BOX)
_SECONDS_BETWEEN_EDITS = (0.5, 2, 5)

_Outcome = Reply | Box | Repeated


def answer(dealer: Dealer, signature: str, timestamp: str, body: bytes, waited: float) -> Json:
    """`waited` is how many seconds the request has already spent in this server."""
    now = dealer.clock.now()
    asked = interactions.verified(
        dealer.settings.discord_public_key, signature, timestamp, body, now
    )
    if asked.type == interactions.PING:
        return {"type": _PONG}
    if asked.type not in _TAKEN or not (asked.id and asked.sender):
        raise Invalid("invalid_request", "Dealer takes only a user's slash commands and buttons.")
    press = Press.read(asked.data.custom_id)
    if press and press.verb == "edit":
        cause = asked.message.content.splitlines() if asked.message else []
        above = [line for line in cause if not line.startswith("#")]
        return {"type": _MODAL, "data": Box(press.target, "Your move", asked.text, above).modal()}
    outcome: _Outcome | None = dealer.messages.deferring.answer(
        partial(_work, dealer, asked, press, now),
        partial(_unfinished, asked, press),
        partial(_edit, dealer, asked),
        waited,
    )
    # A channel's message is never changed, since that would show a move to all who read it.
    if asked.message:
        in_place = bool(asked.message.flags & EPHEMERAL)
    else:
        in_place = asked.type == interactions.COMPONENT and press is None
    match outcome:
        case Box():
            return {"type": _MODAL, "data": outcome.modal()}
        case Reply():
            return {"type": _UPDATE if in_place else _MESSAGE, "data": outcome.message()}
        case Repeated():
            raise Conflict("repeated_interaction", "That command has already been answered.")
    if in_place:
        return {"type": _UPDATE_LATER}
    return {"type": _MESSAGE_LATER, "data": {"flags": EPHEMERAL}}


def _work(
    dealer: Dealer, asked: Interaction, press: Press | None, at: datetime, job: Job
) -> _Outcome:
    sender = Sender(dealer, asked, at, job)
    reply: Reply | Box
    try:
        if asked.type == interactions.COMMAND:
            reply = SlashCommand(sender, asked.options).run(asked.data.name)
        elif press:
            reply = OwnMove(sender, press.target).pressed(press, asked.data.values, asked.text)
        else:
            return SlashCommand(sender, {}).confirm(asked.data.custom_id)
    except Refusal as refusal:
        reply = Reply(sender.refused(refusal), draft=asked.text)
    except Repeated as repeated:
        return repeated
    except GivenUp:
        raise
    except Exception as error:
        log.error("interaction_failed", exc_info=error)
        fault = None if isinstance(error, UNAVAILABLE) else "Dealer failed."
        return _unfinished(asked, press, job, fault)
    return replace(reply, lines=sender.with_names(reply.lines))


def _unfinished(
    asked: Interaction, press: Press | None, job: Job, fault: str | None = None
) -> Reply:
    fault = fault or "Dealer is busy, or cannot reach its database."
    if job.may_have_written:
        what = "**That is not confirmed, and may or may not have gone through.**"
        advice = "Look at /status or your page before you try again."
    else:
        what, advice = "**That did not go through.**", "Nothing was changed. Try again soon."
    lines = [what, f"{fault} {advice}"]
    if asked.type == interactions.COMPONENT:
        return Reply(lines, rows=None)
    return Reply(lines, draft_rows(press.target, sendable=True) if press else (), asked.text)


def _edit(dealer: Dealer, asked: Interaction, outcome: _Outcome) -> None:
    if isinstance(outcome, Repeated):  # The reply is the first one's to fill in.
        return
    message = (outcome.behind_a_button() if isinstance(outcome, Box) else outcome).message()
    message["flags"] &= NO_LINK_PREVIEWS  # A reply stays private, and an edit may not say so.
    application = asked.application_id or ""
    edit = partial(dealer.messages.discord.edit_original, application, asked.token, message)
    for seconds in _SECONDS_BETWEEN_EDITS:
        # The edit can reach Discord before the answer that deferred the reply has.
        with suppress(DiscordRefused, DiscordUnreachable):
            edit()
            return
        dealer.messages.discord.sleep(seconds)
    edit()
