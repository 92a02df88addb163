"""Runs every check, for the command and for the page."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing

import httpx

from application.ports import Clock
from domain.errors import Invalid
from infrastructure.checks import address, clock, probe, storage
from infrastructure.checks.finding import Finding
from infrastructure.settings import Settings
from infrastructure.storage.backup_folder import BackupFolder
from infrastructure.storage.database import Database

_FRESH_SECONDS = 10
_WAIT_WITHOUT_PROBE_SECONDS = 2
_NO_ANSWER = (httpx.HTTPError, httpx.InvalidURL, UnicodeError)
_NO_DATABASE = "This can be checked once the database is in order."


class Doctor:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self.probe = probe.probe
        self._thread = ThreadPoolExecutor(1, "doctor")
        self._latest: Future[tuple[list[Finding], float]] | None = None

    def examine(self, time_from: str | None = None) -> list[Finding]:
        compared = self._time_at(time_from) if time_from else []
        with closing(Database(self._settings.database)) as database:
            stored = storage.check_database(database)
            if stored.status == "failed":
                reached = [each.skipped(_NO_DATABASE) for each in (address.ADDRESS, address.PROXY)]
                backup = storage.BACKUP.skipped(_NO_DATABASE)
            else:
                compared += clock.with_database(database, self._clock)
                reached = self._reach(database, compared)
                folder = BackupFolder(database, self._settings, self._clock)
                backup = storage.check_backups(folder, self._settings, self._clock.now())
        timed = clock.check_clock(self._clock.now(), compared, clock.is_synchronised())
        return [stored, *reached, timed, backup]

    def recent(self) -> list[Finding] | None:
        """None until they are ready. A page must not wait: the probe needs its server's threads."""
        latest = self._latest
        if latest is None or (latest.done() and _is_stale(latest)):
            latest = self._latest = self._thread.submit(lambda: (self.examine(), time.monotonic()))
        seconds = 0 if self._settings.public_url else _WAIT_WITHOUT_PROBE_SECONDS
        return latest.result()[0] if wait([latest], seconds).done else None

    def _reach(self, database: Database, compared: list[clock.Comparison]) -> list[Finding]:
        unchecked = address.PROXY.skipped("This can be checked once a public address leads here.")
        if not self._settings.public_url:
            return [address.NO_ADDRESS, unchecked]
        url = self._settings.base_url
        try:
            reply = self.probe(url, probe.fingerprint(database))
        except _NO_ANSWER as error:
            return [address.unreachable(url, error), unchecked]
        now = self._clock.now()
        if reply.arrival:
            compared += clock.with_site(url, reply.date, now, is_independent=False)
        proxy = address.check_proxy(url, reply.arrival) if reply.arrival else unchecked
        return [address.check_address(url, reply, now), proxy]

    def _time_at(self, url: str) -> list[clock.Comparison]:
        try:
            date = probe.fetch(url).date
        except _NO_ANSWER as error:
            raise Invalid("no_time", address.unreachable(url, error).found) from None
        if compared := clock.with_site(url, date, self._clock.now(), is_independent=True):
            return compared
        raise Invalid("no_time", f"{url} does not tell the time. Try another site.")


def _is_stale(finished: Future[tuple[list[Finding], float]]) -> bool:
    return bool(finished.exception()) or time.monotonic() - finished.result()[1] > _FRESH_SECONDS
