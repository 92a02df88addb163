"""Wires games: their log, views, accounts and use cases."""

from collections.abc import Callable

from application.access import Access
from application.adjudication import Adjudication
from application.archives import Archives
from application.conduct import Conduct
from application.creation import Creation
from application.games import Games
from application.ports import Clock, Entropy, Stamper
from application.reading import Reading
from application.repository import EventLog, Repository
from application.submissions import Submissions
from domain.rules.match import Catalogue
from infrastructure.settings import Settings
from infrastructure.storage.accounts import SqlAccounts
from infrastructure.storage.attempts import SqlAttempts
from infrastructure.storage.database import Database
from infrastructure.storage.recorder import SqlRecorder
from infrastructure.storage.records import RecordMapper, SqlRecords
from infrastructure.storage.replies import SqlReplies
from infrastructure.storage.views import SqlGameIndex, SqlViewTables
from infrastructure.ticker import Task


class Core:
    def __init__(
        self, settings: Settings, clock: Clock, entropy: Entropy, rules: Catalogue
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.entropy = entropy
        self.rules = rules
        self.stamp = stamp = Stamper(clock, entropy)

        self.database = database = Database(settings.database)
        recorder = SqlRecorder(database)
        self.log = EventLog(recorder, RecordMapper())
        self.records = records = SqlRecords(recorder)
        self.views = views = SqlViewTables(database)
        self.index = index = SqlGameIndex(database)
        self.accounts = accounts = SqlAccounts(database)
        self.attempts = attempts = SqlAttempts(database)
        self.replies = SqlReplies(database, clock)

        self.games = games = Games(database, Repository(self.log, database), records, views, index)
        self.access = access = Access(database, accounts, index, entropy)
        self.creation = Creation(database, games, access, accounts, rules, stamp)
        self.submissions = Submissions(games, attempts, rules, stamp)
        self.conduct = Conduct(games, index, rules, stamp)
        self.adjudication = Adjudication(games, rules, stamp)
        self.reading = Reading(access, views, index, records, attempts, rules)
        self.archives = Archives(database, records, games, access, self.creation, rules)

        self.tasks = [
            Task("deadlines", self.conduct.close_due_phases, every_seconds=0.25),
            Task("expired-replies", self.replies.forget_expired, every_seconds=3600),
        ]
        """What a server does by itself, each in a thread of its own."""
        self.rebuilders: dict[str, Callable[[], int]] = {"game": games.rebuild_all}
        """What `dealer rebuild` runs, in order. Each answers how many it rebuilt."""
