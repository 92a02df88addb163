"""Runs set-ups away from any request: when a host asks, and whenever the plan has changed."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

import structlog

from application.channels.plan import Plan, Planner, Wanted
from application.channels.ports import DiscordBot, Setup, SetupStore
from application.channels.run import Run
from application.messages.discord_errors import (
    DiscordBusy,
    DiscordRefused,
    DiscordUnreachable,
    may_pass,
)
from application.messages.ports import Webhook, WebhookStore
from application.messages.webhooks import Checked, NewWebhook, Webhooks, audience_of
from application.ports import Stamper, Transactions
from domain.errors import Refusal
from projections.game.rows import reader_of

log = structlog.get_logger()

LEASE = timedelta(minutes=2)
"""Renewed just before anything is made, and far longer than that call may take."""
MOST_ATTEMPTS = 12
_LONGEST_BACKOFF_SECONDS = 600
_HELD = "Someone who has left can still read the channel. It waits until Dealer has shut them out."


class _Overtaken(Exception):
    """The plan has changed, a host has asked again or stopped it, or the lease has been lost."""


class Runs:
    def __init__(
        self,
        transactions: Transactions,
        setups: SetupStore,
        planner: Planner,
        bot: DiscordBot,
        webhooks: Webhooks,
        webhook_store: WebhookStore,
        stamp: Stamper,
    ) -> None:
        self._transactions = transactions
        self._setups = setups
        self._planner = planner
        self._bot = bot
        self._webhooks = webhooks
        self._webhook_store = webhook_store
        self._stamp = stamp

    def ask(self, setup: Setup) -> None:
        """For a run from the start. The caller holds the lock of the game or the season."""
        plan, now = self._planner.plan(setup), self._stamp.clock.now()
        setup.request += 1
        setup.plan, setup.due_at = plan.digest, now if setup.guild else None
        setup.done, setup.attempts, setup.fault = [], 0, None
        self._setups.put(setup)

    def objection(self, webhook: Webhook) -> str | None:
        """Nothing is posted between someone's leaving and the run that shuts them out."""
        setup = self._setups.get(webhook.scope) if webhook.owned else None
        if not (setup and setup.guild):
            return None
        key = reader_of(webhook.viewer)
        made = setup.made.get(setup.guild, {}).get(key)
        wanted = {each.key: each.readers for each in self._planner.plan(setup).channels}
        return _HELD if made and set(made.readers) - set(wanted.get(key) or ()) else None

    def watch(self) -> None:
        """Links, tokens, names and hosts change in many ways, and every one changes the plan."""
        for seen in self._setups.all():
            try:
                if seen.guild and seen.plan != self._planner.plan(seen).digest:
                    with self._transactions.atomic(seen.scope):
                        self._current(seen.scope)
            except Refusal as refusal:  # One whose views are missing must not hold up the rest.
                log.warning("channel_plan_failed", game=seen.scope, code=refusal.code)

    def due(self) -> list[str]:
        return self._setups.due(self._stamp.clock.now())

    def deliver(self, scope: str) -> None:
        """One run, unless another is under way. No transaction is open during a call."""
        now = self._stamp.clock.now()
        with self._transactions.atomic(scope):
            setup = self._current(scope)
            if not setup.due_at or max(setup.due_at, setup.leased_until or now) > now:
                return
            setup.lease, setup.leased_until = self._stamp.entropy.secret(), now + LEASE
            self._setups.put(setup)
            plan = self._planner.plan(setup)
        save, connect = partial(self._save, setup), partial(self._connect, setup, plan)
        wait = None
        try:
            Run(self._bot, setup, plan, save, connect, self._stamp.entropy.id).to_the_end()
            setup.fault = None
        except _Overtaken:
            pass
        except DiscordBusy as busy:
            setup.fault, wait = None, busy.seconds
        except Exception as error:
            setup.attempts += 1
            setup.fault, is_passing = _explained(error)
            if is_passing and setup.attempts < MOST_ATTEMPTS:
                wait = min(5 * 2**setup.attempts, _LONGEST_BACKOFF_SECONDS)
        setup.due_at = self._stamp.clock.now() + timedelta(seconds=wait) if wait else None
        with suppress(_Overtaken):
            self._save(setup, release=True)

    def _current(self, scope: str) -> Setup:
        setup = self._setups.get(scope)
        assert setup
        if setup.guild and setup.plan != self._planner.plan(setup).digest:
            self.ask(setup)
        return setup

    def _save(
        self, mine: Setup, then: Callable[[], None] | None = None, *, release: bool = False
    ) -> None:
        """What an overtaken run has made is still recorded, for the next one."""
        with self._transactions.atomic(mine.scope):
            stored = self._setups.get(mine.scope)
            if stored is None or stored.lease != mine.lease:
                raise _Overtaken
            stored.made = mine.made
            self._setups.put(stored)
            stored = self._current(mine.scope)
            is_current = stored.request == mine.request
            lease = None if release else mine.lease
            until = self._stamp.clock.now() + LEASE if lease else None
            kept = mine if is_current else stored
            self._setups.put(kept.model_copy(update={"lease": lease, "leased_until": until}))
            if is_current and then:
                then()
        if not is_current:
            raise _Overtaken

    def _connect(self, setup: Setup, plan: Plan, wanted: Wanted, urls: list[str]) -> None:
        """Under the lock that a substitution takes, and only while the plan stands."""

        def register() -> None:
            if (known := self._owned(setup.scope).get(wanted.key)) is None:
                new = NewWebhook(url=urls[0], format="discord", audience=audience_of(wanted.viewer))
                self._webhooks.add(plan.scope, Checked(new), owned=True)
            elif known.trouble or known.url not in urls:
                url = known.url if known.url in urls else urls[0]
                self._webhook_store.readdress(known.id, url, self._stamp.clock.now())

        self._save(setup, register)

    def _owned(self, scope: str) -> dict[str, Webhook]:
        return {reader_of(w.viewer): w for w in self._webhook_store.of([scope]) if w.owned}


def _explained(error: Exception) -> tuple[str, bool]:
    """For the host, and whether it may pass by itself."""
    if isinstance(error, DiscordRefused):
        ask = " Ask whoever runs Dealer to check the bot's token." if error.status == 401 else ""
        return error.detail + ask, may_pass(error.status, error.number)
    if isinstance(error, Refusal):
        return error.detail, isinstance(error, DiscordUnreachable)
    log.exception("channel_setup_failed")
    return "Dealer failed. The server's log says where.", True
