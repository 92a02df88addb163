"""Wires games: their log, views, accounts and use cases."""

from collections.abc import Callable

from application.accounts.access import Access
from application.game.actions import Actions
from application.game.archives import Archives
from application.game.creation import Creation
from application.game.downtime import Downtime
from application.game.hosting import Hosting
from application.game.pictures import Pictures
from application.game.queries import GameQueries
from application.game.rulings import Rulings
from application.game.settings import GameSettings
from application.game.store import GameStore
from application.game.submissions import Submissions
from application.ports import Clock, Entropy, Stamper
from application.repository import EventLog, Repository
from domain.rules.match import Catalogue
from infrastructure.checks.doctor import Doctor
from infrastructure.images import read_image
from infrastructure.settings import Settings
from infrastructure.spreadsheets import SpreadsheetFiles
from infrastructure.storage.accounts import SqlAccounts
from infrastructure.storage.attempts import SqlAttempts
from infrastructure.storage.backup_folder import BackupFolder
from infrastructure.storage.database import Database
from infrastructure.storage.notices import Notices
from infrastructure.storage.picture_files import SqlPictureFiles
from infrastructure.storage.recorder import SqlRecorder
from infrastructure.storage.records import RecordMapper, SqlRecords
from infrastructure.storage.replies import SqlReplies
from infrastructure.storage.views import SqlGameIndex, SqlViewTables
from infrastructure.ticker import Task
from infrastructure.workbooks.shared import WORKBOOKS


class Core:
    def __init__(
        self, settings: Settings, clock: Clock, entropy: Entropy, rules: Catalogue
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.entropy = entropy
        self.rules = rules
        self.stamp = stamp = Stamper(clock, entropy)

        self.database = database = Database(settings.database, settings.threads)
        recorder = SqlRecorder(database)
        self.log = EventLog(recorder, RecordMapper())
        self.records = records = SqlRecords(recorder)
        self.notices = notices = Notices(database)
        self.views = views = SqlViewTables(database, notices)
        self.index = index = SqlGameIndex(database)
        self.accounts = accounts = SqlAccounts(database, notices)
        self.attempts = attempts = SqlAttempts(database)
        self.replies = SqlReplies(database, clock)

        self.games = games = GameStore(
            database, Repository(self.log, database), records, views, index
        )
        self.access = access = Access(database, accounts, index, entropy)
        self.workbooks = workbooks = WORKBOOKS
        self.creation = Creation(
            database, games, access, accounts, rules, stamp, SpreadsheetFiles(), workbooks
        )
        self.submissions = Submissions(games, attempts, rules, stamp)
        self.actions = Actions(games, rules, stamp)
        self.downtime = Downtime(games, index, views, stamp)
        self.hosting = Hosting(database, games, index, rules, stamp)
        self.game_settings = GameSettings(games, stamp)
        self.rulings = Rulings(games, rules, stamp, workbooks)
        self.queries = GameQueries(access, views, index, records, attempts, rules, workbooks)
        files = SqlPictureFiles(database)
        self.pictures = Pictures(games, self.queries, files, read_image, stamp)
        self.archives = Archives(database, records, files, games, access, self.creation, rules)

        self.backups = BackupFolder(database, settings, clock)
        self.doctor = Doctor(settings, clock)

        self.tasks = [
            Task("deadlines", self._keep_time, every_seconds=0.25),
            Task("expired-replies", self.replies.forget_expired, every_seconds=3600),
        ]
        """What a server does by itself, each in a thread of its own."""
        if settings.daily_backups == "on":
            self.tasks.append(Task("backups", self.backups.take_daily, every_seconds=600))
        self.rebuilders: dict[str, Callable[[], int]] = {"game": games.rebuild_all}
        """What `dealer rebuild` runs, in order. Each answers how many it rebuilt."""

    def _keep_time(self) -> None:
        """In this order, so that an outage runs nobody's reserve out."""
        self.downtime.look()
        self.hosting.close_due_phases()
