"""Wires webhooks, reminders and Discord links."""

from api.wiring.core import Core
from api.wiring.seasons import Seasons
from application.messages.announcer import Announcer
from application.messages.delivery import Delivery
from application.messages.letters import Letters
from application.messages.links import Links
from application.messages.ports import Interactions
from application.messages.scopes import Scopes
from application.messages.webhooks import Webhooks
from infrastructure.storage.discord import SqlInteractions, SqlLinks
from infrastructure.storage.reminders import SqlReminderTimes
from infrastructure.storage.scope_games import SqlScopeGames
from infrastructure.storage.webhooks import SqlOutbox, SqlWebhooks
from infrastructure.ticker import Task
from infrastructure.webhooks.carrier import HttpCarrier
from infrastructure.webhooks.couriers import Couriers
from infrastructure.webhooks.guard import AddressGuard
from infrastructure.webhooks.transport import Transport


class Messages:
    def __init__(self, core: Core, seasons: Seasons) -> None:
        database, games, clock, stamp = core.database, core.games, core.clock, core.stamp
        book, outbox, index = SqlWebhooks(database), SqlOutbox(database), SqlScopeGames(database)

        self.guard = guard = AddressGuard(core.settings.webhook_hosts)
        self.transport = Transport(guard)
        carrier = HttpCarrier(guard, self.transport, clock)
        letters = Letters(core.rules, core.settings.base_url, core.submissions.in_words)
        announcer = Announcer(games, book, outbox, SqlReminderTimes(database), letters, clock)
        self.couriers = Couriers(Delivery(outbox, carrier, clock, core.entropy))

        self.scopes = scopes = Scopes(core.access, seasons.door)
        self.webhooks = Webhooks(database, games, index, book, outbox, carrier, announcer, stamp)
        self.links = Links(
            database, core.access, core.accounts, scopes, index, SqlLinks(database), stamp
        )
        self.interactions: Interactions = SqlInteractions(database)

        games.followers.append(announcer.follow)
        seasons.store.followers.append(self.webhooks.follow_season)
        core.tasks += [
            Task("reminders", announcer.send_due_reminders, every_seconds=0.25),
            Task("deliveries", self.couriers.dispatch, every_seconds=0.25),
        ]
