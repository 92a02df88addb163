"""Wires announcements and questions, webhooks, reminders and Discord links."""

from api.discord.deferring import Deferring
from api.wiring.core import Core
from api.wiring.seasons import Seasons
from application.messages.delivery import Delivery
from application.messages.links import Links
from application.messages.notifier import Notifier
from application.messages.ports import Interactions
from application.messages.webhooks import Webhooks
from application.messages.writer import MessageWriter
from application.remarks import Conversations
from application.waiting import Waiting
from infrastructure.discord.client import DiscordClient
from infrastructure.storage.discord import SqlInteractions, SqlLinks
from infrastructure.storage.discord_setups import SqlSetups
from infrastructure.storage.reminders import SqlReminderTimes
from infrastructure.storage.scope_games import SqlScopeGames
from infrastructure.storage.webhooks import SqlOutbox, SqlWebhooks
from infrastructure.ticker import Task
from infrastructure.webhooks.guard import AddressGuard
from infrastructure.webhooks.sender import HttpWebhookSender
from infrastructure.webhooks.threads import DeliveryThreads
from infrastructure.webhooks.transport import Transport


class Messages:
    def __init__(self, core: Core, seasons: Seasons) -> None:
        database, games, clock, stamp = core.database, core.games, core.clock, core.stamp
        store, outbox, index = SqlWebhooks(database), SqlOutbox(database), SqlScopeGames(database)

        self.guard = guard = AddressGuard(core.settings.webhook_hosts)
        self.transport = Transport(guard)
        sender = HttpWebhookSender(guard, self.transport, clock)
        takes_commands = core.settings.discord_public_key is not None
        writer = MessageWriter(core.rules, core.settings.base_url, takes_commands)
        notifier = Notifier(games, store, outbox, SqlReminderTimes(database), writer, clock)
        self.delivery = Delivery(outbox, sender, clock, core.entropy)
        self.threads = DeliveryThreads(self.delivery)

        self.webhooks = Webhooks(database, games, index, store, outbox, sender, notifier, stamp)
        self.conversations = Conversations(
            games, core.queries, seasons.store, seasons.access, seasons.queries, stamp
        )
        self.waiting = Waiting(core.queries, seasons.queries, store)
        self.links = Links(
            database,
            core.access,
            core.accounts,
            seasons.access,
            index,
            SqlLinks(database),
            SqlSetups(database),
            stamp,
        )
        self.interactions: Interactions = SqlInteractions(database)
        self.deferring = Deferring()
        self.discord = DiscordClient(core.settings.discord_api, core.settings.discord_bot_token)

        games.followers.append(notifier.follow)
        seasons.store.followers.append(self.webhooks.follow_season)
        seasons.store.followers.append(notifier.follow_season)
        core.tasks += [
            Task("reminders", notifier.send_due_reminders, every_seconds=0.25),
            Task("deliveries", self.threads.dispatch, every_seconds=0.25),
        ]
