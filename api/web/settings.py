"""A game's or a season's settings: the schedule, co-hosts and webhooks."""

from functools import partial

from flask import Response, request

from api.http.context import dealer
from api.web.corrections import title_form
from api.web.forms import deeds
from api.web.forms.actions import Done, action, done
from api.web.forms.filling import Secret, answers, fill
from api.web.forms.outcomes import shown
from api.web.forms.pace import PACE
from api.web.forms.roster import name
from api.web.forms.tickets import Basis
from api.web.game.context import AS_HOST, GameContext, game_context
from api.web.season.context import SEASON_HOST, page_context
from api.web.site import digest, digest_reply, site
from application.accounts.callers import require_host
from application.messages.webhooks import Checked, NewWebhook, PlayerAudience
from domain.errors import Invalid
from domain.game.pace import Pace
from domain.model import Seat
from domain.rules.form import ChooseOne, Form, Option, Text, When, options_of

_COHOST = Form((Text("name", "A host's name", help="The administrator creates hosts", parse=name),))
_FORMATS = (Option("discord", "Discord"), Option("json", "JSON, for a program"))
_AUDIENCES = (
    Option("public", "The public", "Safe for a shared channel"),
    Option("hosts", "The hosts", "Holds every secret"),
    Option("player", "One player", "For their private channel"),
)
_TENDED = {
    "retry": "The stuck message will be tried again now.",
    "skip": "The stuck message is skipped.",
    "remove": "The webhook is removed.",
}
_SCHEDULE = Basis(
    "The schedule has been changed since this page was opened.", lambda _: game_context().view.pace
)
_HOSTS = Basis(
    "The hosts have changed since this page was opened.",
    lambda _: dealer().access.hosts_of(page_context().scope()),
)
_WEBHOOKS = Basis(
    "A webhook has been added or removed since this page was opened.",
    lambda _: [each.id for each in dealer().messages.webhooks.all(page_context().scope())],
)
_WEBHOOK = Basis(
    "That webhook has been seen to since this page was opened.",
    lambda form: deeds.last_time("tend", page_context().id, form.get("webhook", "")),
)


@site.get(f"{AS_HOST}/settings")
@site.get(f"{SEASON_HOST}/settings")
def settings_page() -> str:
    here = page_context()
    channels = dealer().channels.setups.view(here.scope())
    needs_code = require_host(here.caller).name in channels.hosts_not_linked
    return here.render(
        "settings.html",
        hosts=dealer().access.hosts_of(here.scope()),
        may_remove=partial(dealer().access.may_remove, here.caller, here.scope()),
        title=title_form(),
        cohost=fill("cohost", _COHOST),
        webhooks=dealer().messages.webhooks.all(here.scope()),
        secret=shown("secret"),
        channels=channels,
        channels_digest=digest(channels.model_dump_json()),
        needs_code=needs_code,
        setup_code=shown("setup_code") if needs_code else None,
        webhook=fill("webhook", _webhook_form(here.view.players)),
        pace=fill("pace", PACE, dict(here.view.pace)) if isinstance(here, GameContext) else None,
    )


@site.get(f"{AS_HOST}/settings/pulse")
@site.get(f"{SEASON_HOST}/settings/pulse")
def settings_pulse() -> Response:
    """Setting up Discord changes no view, so no stream tells of it."""
    channels = dealer().channels.setups.view(page_context().scope())
    return digest_reply(digest(channels.model_dump_json()))


@action(f"{AS_HOST}/pace", rests_on=_SCHEDULE)
def change_pace() -> Done:
    here = game_context()
    dealer().hosting.change_pace(here.visitor, Pace(**answers("pace", PACE)))
    return done(here.url("settings"), "The schedule is saved. The open phase keeps its deadline.")


@action(f"{AS_HOST}/hosts", f"{SEASON_HOST}/hosts", rests_on=_HOSTS)
def add_cohost() -> Done:
    here = page_context()
    new = answers("cohost", _COHOST)["name"]
    dealer().access.add_cohost(here.scope(), new)
    return done(here.url("settings"), f"{new} is now a co-host.")


@action(f"{AS_HOST}/hosts/remove", f"{SEASON_HOST}/hosts/remove", rests_on=_HOSTS)
def remove_cohost() -> Done:
    here = page_context()
    try:
        leaving = name(request.form.get("name", ""))
    except ValueError as fault:
        raise Invalid("unknown_host", str(fault)) from None
    dealer().access.remove_cohost(here.caller, here.scope(), leaving)
    stays = here.caller != dealer().access.host_named(leaving)
    return done(here.url("settings") if stays else "/", f"{leaving} is no longer a host here.")


def _checked_webhook() -> Checked:
    asked = answers("webhook", _webhook_form(page_context().view.players), otherwise="url")
    audience = PlayerAudience(player=asked["player"]) if "player" in asked else asked["audience"]
    new = NewWebhook(url=asked["url"], format=asked["format"], audience=audience)
    return dealer().messages.webhooks.check(new)


@action(
    f"{AS_HOST}/webhooks", f"{SEASON_HOST}/webhooks", rests_on=_WEBHOOKS, prepare=_checked_webhook
)
def add_webhook(checked: Checked) -> Done:
    here = page_context()
    added = dealer().messages.webhooks.add(here.scope(), checked)
    shows = {"secret": added.secret} if added.secret else {}
    return done(here.url("settings"), "The webhook is added.", **shows)


@action(f"{AS_HOST}/webhooks/tend", f"{SEASON_HOST}/webhooks/tend", rests_on=_WEBHOOK)
def tend_webhook() -> Done:
    here, webhooks = page_context(), dealer().messages.webhooks
    acts = {"retry": webhooks.retry, "skip": webhooks.skip, "remove": webhooks.remove}
    act, webhook = request.form.get("do", ""), request.form.get("webhook", "")
    if act not in acts:
        raise Invalid("invalid_request", "A webhook can be retried, skipped or removed.")
    acts[act](here.scope(), webhook)
    deeds.note("tend", here.id, webhook)
    return done(here.url("settings"), _TENDED[act])


def _webhook_form(seats: tuple[Seat, ...]) -> Form:
    one = (When("audience", ("player",)),)
    return Form(
        (
            Secret("url", "Webhook address", help="It is never shown again", longest=2000),
            ChooseOne("format", "Format", _FORMATS, default="discord"),
            ChooseOne("audience", "Who will read it", _AUDIENCES, default="public"),
            ChooseOne("player", "Which player", options_of(seats), when=one),
        )
    )
