"""A host's side of setting up: asking for it, showing that a server is theirs, and following it."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal
from urllib.parse import urlencode

from pydantic import Field

from application.accounts.access import Access, token_hash
from application.accounts.callers import Caller, Scope, require_host
from application.channels import permissions
from application.channels.permissions import Permission
from application.channels.ports import ChannelState, Finding, HostLink, Setup, SetupStore
from application.channels.runs import Runs
from application.messages.codes import hashed_code, new_code
from application.messages.ports import WebhookStore
from application.messages.webhooks import WebhookAudience, audience_of
from application.ports import Stamper, Transactions
from domain.errors import Conflict, Forbidden, Invalid
from domain.model import Model
from domain.rules.audience import HOST, SPECTATOR, Viewer
from projections.game.rows import reader_of

CODE_LIFETIME = timedelta(minutes=30)
"""Short, since whoever uses it reads every channel."""


class ChannelView(Model):
    audience: WebhookAudience
    state: ChannelState = Field(
        description="`pasted`: not made, as a host has added a Discord webhook for this audience."
        " `locked_out`: someone has taken away the bot's access to it"
    )
    reads_every_channel: bool = Field(
        description="This player owns or administers the Discord server, or has a host's account"
    )


class ChannelsView(Model):
    status: Literal["off", "working", "ready", "failed"]
    invite_url: str | None = Field(description="Null if this Dealer has no Discord bot")
    server: str | None = Field(description="The Discord server's name")
    fault: str | None
    next_attempt: datetime | None
    checked: int = Field(description="How many of the channels the latest run has been through")
    channels: list[ChannelView]
    hosts_not_linked: list[str] = Field(description="They cannot read the private channels yet")


class StartedChannels(ChannelsView):
    code: str | None = Field(
        description="For `/setup` in the Discord server, unless this host has used one there"
    )


class Setups:
    def __init__(
        self,
        transactions: Transactions,
        access: Access,
        store: SetupStore,
        runs: Runs,
        webhooks: WebhookStore,
        stamp: Stamper,
        application: str | None,
    ) -> None:
        """`application` is the id of Discord's application, or None if Dealer has no bot."""
        self._transactions = transactions
        self._access = access
        self._store = store
        self._runs = runs
        self._webhooks = webhooks
        self._stamp = stamp
        self._application = application

    def view(self, scope: Scope) -> ChannelsView:
        setup = self._setup(scope)
        linked = {each.host_id for each in self._store.hosts(scope.id) if each.user_id}
        viewers = [SPECTATOR, HOST, *map(Viewer, scope.seats)] if setup.guild else []
        return ChannelsView(
            status=_status(setup),
            invite_url=self._application and _invite_url(self._application),
            server=setup.guild_name,
            fault=setup.fault,
            next_attempt=setup.due_at,
            checked=len(setup.done),
            channels=[
                ChannelView(
                    audience=audience_of(each),
                    **dict(setup.findings.get(reader_of(each), Finding())),
                )
                for each in viewers
            ],
            hosts_not_linked=[h.name for h in self._access.hosts_of(scope) if h.id not in linked],
        )

    def start(self, caller: Caller, scope: Scope) -> StartedChannels:
        """Runs it again if it has a server, and gives a code to a host who has not used one."""
        if scope.season:
            raise Conflict("season_channels", "A season's channels are set up through the season.")
        if not self._application:
            detail = "Whoever runs this Dealer must first give it a Discord application and a bot."
            raise Conflict("no_discord_bot", detail)
        host, code = require_host(caller), None
        with self._transactions.atomic(scope.id):
            link = next((h for h in self._store.hosts(scope.id) if h.host_id == host.id), None)
            if not (link and link.user_id):
                # Nobody is shown this token. Replacing the host's tokens drops it, and the link.
                token = link.token_hash if link else token_hash(self._access.mint(host))
                code, until = new_code(self._stamp.entropy), self._stamp.clock.now() + CODE_LIFETIME
                self._store.put_host(HostLink(scope.id, host.id, token, hashed_code(code), until))
            self._runs.ask(self._setup(scope))
            return StartedChannels(**dict(self.view(scope)), code=code)

    def confirm(self, code: str, user: str, guild: str | None, granted: int) -> None:
        """`/setup`. Discord has signed who sent it, in which server, and what they may do there."""
        if guild is None:
            raise Invalid(
                "not_in_a_server", "Use /setup in the server that is to have the channels."
            )
        found = self._store.host_with_code(hashed_code(code))
        with self._transactions.atomic(*([found.scope] if found else [])):
            setup, now = found and self._store.get(found.scope), self._stamp.clock.now()
            holds = found and found in self._store.hosts(found.scope)
            if not (found and setup and holds and now < (found.code_expires_at or now)):
                detail = "That code is wrong, used or out of date. Get a new one from Settings."
                raise Invalid("bad_link_code", detail)
            if setup.guild not in (None, guild):
                detail = f"That {setup.kind}'s channels are in another server. Use /setup there."
                raise Conflict("other_server", detail)
            if not (setup.guild or permissions.has(granted, Permission.MANAGE_SERVER)):
                raise Forbidden("not_your_server", "You need the permission Manage Server here.")
            self._store.put_host(replace(found, user_id=user, code_hash=None, code_expires_at=None))
            setup.guild = guild
            self._runs.ask(setup)

    def stop(self, scope: Scope) -> ChannelsView:
        """Dealer posts there no more. It remembers the channels, in case it is set up again."""
        with self._transactions.atomic(*scope.locks):
            if setup := self._store.get(scope.id):
                setup.guild, setup.guild_name, setup.findings = None, None, {}
                self._store.forget_hosts(scope.id)
                for webhook in self._webhooks.of([scope.id]):
                    if webhook.owned:
                        self._webhooks.remove(webhook.id)
                self._runs.ask(setup)
            return self.view(scope)

    def _setup(self, scope: Scope) -> Setup:
        return self._store.get(scope.id) or Setup(scope=scope.id, kind=scope.kind)


def _status(setup: Setup) -> Literal["off", "working", "ready", "failed"]:
    if setup.guild is None:
        return "off"
    return "working" if setup.due_at else "failed" if setup.fault else "ready"


def _invite_url(application: str) -> str:
    asked = {"scope": "bot applications.commands", "permissions": int(permissions.NEEDED)}
    return f"https://discord.com/oauth2/authorize?{urlencode({'client_id': application} | asked)}"
