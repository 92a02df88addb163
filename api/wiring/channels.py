"""Wires the Discord channels that set themselves up."""

from api.discord.registration import Registration
from api.wiring.core import Core
from api.wiring.messages import Messages
from api.wiring.seasons import Seasons
from application.channels.plan import Planner
from application.channels.runs import Runs
from application.channels.setups import Setups
from infrastructure.discord.bot import RestBot
from infrastructure.storage.discord_setups import SqlSetups
from infrastructure.storage.webhooks import SqlWebhooks
from infrastructure.ticker import Task
from infrastructure.webhooks.threads import DeliveryThreads

_MOST_RUNS_AT_ONCE = 3


class Channels:
    def __init__(self, core: Core, seasons: Seasons, messages: Messages) -> None:
        database, settings, stamp = core.database, core.settings, core.stamp
        application = (settings.discord_application_id or "").strip()
        has_bot = bool(application and settings.discord_bot_token and settings.discord_public_key)
        store, webhooks = SqlSetups(database), SqlWebhooks(database)
        planner = Planner(core.access, seasons.access, store, webhooks)
        bot = RestBot(messages.discord, application)
        runs = Runs(database, store, planner, bot, messages.webhooks, webhooks, stamp)

        self.threads = DeliveryThreads(runs, _MOST_RUNS_AT_ONCE)
        self.setups = Setups(
            database, core.access, store, runs, webhooks, stamp, application if has_bot else None
        )
        messages.delivery.objection = runs.objection
        if has_bot:
            core.tasks += [
                Task("discord-commands", Registration(messages.discord, application).once, 60),
                Task("discord-plans", runs.watch, every_seconds=5),
                Task("discord-channels", self.threads.dispatch, every_seconds=1),
            ]
