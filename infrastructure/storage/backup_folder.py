"""The backups that Dealer takes by itself, in a folder for each database."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal

import sqlalchemy as sa
from filelock import FileLock, Timeout

from application.ports import Clock
from domain.errors import Conflict, NotFound
from infrastructure.files import expanded
from infrastructure.settings import Settings, data_folder
from infrastructure.storage import schema
from infrastructure.storage.backups import back_up, cause_of
from infrastructure.storage.database import Database

Kind = Literal["daily", "manual", "upgrade"]

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"dealer-(\d{4}-\d\d-\d\d-\d{6})-(daily|manual|upgrade)\.backup")
_MANUAL_WAIT_SECONDS = 10


@dataclass(frozen=True)
class Backup:
    path: Path
    kind: str
    taken_at: datetime
    size: int


class BackupFailed(Conflict):
    def __init__(self, detail: str) -> None:
        super().__init__("backup_failed", detail)


class BackupFolder:
    """The files' names are its only record, so a restart or a restore cannot put it out of step."""

    def __init__(self, database: Database, settings: Settings, clock: Clock) -> None:
        self._database = database
        self._settings = settings
        self._clock = clock
        self.path = _folder_for(database, settings.backups)

    def all(self) -> list[Backup]:
        """Newest first. One that a wrong clock dated in the future counts as the oldest."""
        found, tomorrow = [], self._clock.now() + timedelta(days=1)
        paths: list[Path] = []
        with suppress(OSError):
            paths += self.path.iterdir()
        for path in paths:
            if named := _NAME.fullmatch(path.name):
                with suppress(ValueError, FileNotFoundError):
                    at = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(path, named[2], at, path.stat().st_size))
        return sorted(found, key=lambda b: (b.taken_at < tomorrow, b.taken_at), reverse=True)

    def named(self, name: str) -> Backup:
        for backup in self.all():
            if backup.path.name == name:
                return backup
        raise NotFound(
            "unknown_backup", "There is no such backup. A newer one may have replaced it."
        )

    def take_daily(self) -> None:
        """One for each day of UTC on which the server runs, by the first worker to look."""
        if self._is_daily_due():
            with suppress(Timeout), self._lock(wait=0):
                if self._is_daily_due():
                    self._take("daily")

    def take_now(self) -> Backup:
        try:
            with self._lock(wait=_MANUAL_WAIT_SECONDS):
                return self._take("manual")
        except Timeout:
            raise BackupFailed("A backup is being taken now. Try again in a minute.") from None

    def migrate(self) -> Backup | None:
        """Brings the tables up to date. If they hold anything, that waits for a backup."""
        if not schema.is_outdated(self._database):
            schema.migrate(self._database)
            return None
        try:
            return self._back_up_and_migrate()
        except BackupFailed as failure:
            if not self._settings.backups:
                # A service may have no home folder, and must upgrade without a new setting.
                with suppress(BackupFailed):
                    return self._migrate_with_temporary_folder()
            detail = f"The database needs an upgrade, and was left as it is. {failure.detail}"
            raise BackupFailed(detail) from failure

    def check_room(self) -> None:
        """A backup must never take the room that the next move needs."""
        existing = next(each for each in (self.path, *self.path.parents) if os.path.exists(each))  # noqa: PTH110
        if not (existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)):
            raise self._failed(f"Dealer may not write in {existing}")
        free, needed = shutil.disk_usage(existing).free, 2 * size_of(self._database)
        if free < needed:
            raise self._failed(f"it needs {megabytes(needed)} free, and has {megabytes(free)}")

    def _back_up_and_migrate(self) -> Backup | None:
        with self._lock(wait=-1):
            backup = self._take("upgrade") if schema.is_outdated(self._database) else None
            schema.migrate(self._database)
        return backup

    def _migrate_with_temporary_folder(self) -> Backup | None:
        with self._explained():
            folder = Path(mkdtemp(prefix="dealer-backups-"))
        settings = self._settings.model_copy(update={"backups": folder})
        try:
            return BackupFolder(self._database, settings, self._clock)._back_up_and_migrate()
        except BackupFailed:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def _is_daily_due(self) -> bool:
        today = self._clock.now().astimezone(UTC).date()
        return not any(b.kind == "daily" and b.taken_at.date() == today for b in self.all())

    def _take(self, kind: Kind) -> Backup:
        """Only under the lock. Old ones go only once the new one is whole and on the disk."""
        with self._explained():
            drafts = self.path / ".drafts"
            shutil.rmtree(drafts, ignore_errors=True)  # What a killed server left.
            self.check_room()
            drafts.mkdir()
            at = self._clock.now().astimezone(UTC)
            while (path := self.path / f"dealer-{at:{_TIME}}-{kind}.backup").exists():
                at += timedelta(seconds=1)
            back_up(self._database, path, drafts)
        others = [each for each in self.all() if each.kind == kind and each.path != path]
        for old in others[self._settings.backups_kept - 1 :]:
            with suppress(OSError):  # Windows keeps a file that is being downloaded.
                old.path.unlink()
        return self.named(path.name)

    @contextmanager
    def _lock(self, wait: float) -> Iterator[None]:
        lock = FileLock(self.path / ".lock", timeout=wait, mode=0o600)
        with self._explained():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise
        except (OSError, sa.exc.DBAPIError) as error:
            raise self._failed(cause_of(error)) from error

    def _failed(self, cause: str) -> BackupFailed:
        return BackupFailed(
            f"Cannot write a backup in {self.path}: {cause}. Make room on that disk, or set "
            "DEALER_BACKUPS to a folder that Dealer may write in, and try again."
        )


def size_of(database: Database) -> int:
    if database.file:
        return database.file.stat().st_size
    with database.snapshot() as connection:
        return int(connection.scalar(sa.text("SELECT pg_database_size(current_database())")))


def megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1 if size else 0):,.1f} MB"


def _folder_for(database: Database, chosen: Path | None) -> Path:
    """Two databases never share one, or each would prune the other's backups."""
    if database.file and not chosen:
        return database.file.absolute().with_name(f"{database.file.name}-backups")
    url = database.engine.url
    place = database.file.absolute() if database.file else url.database
    where = (url.host, url.port, url.query.get("host"), url.query.get("port"), url.username)
    digest = hashlib.sha256(f"{where} {place}".encode()).hexdigest()[:8]
    name = re.sub(r"\W", "-", Path(url.database or "dealer").stem)
    return (expanded(chosen) if chosen else _usual_folder()).absolute() / f"{name}-{digest}"


def _usual_folder() -> Path:
    try:
        return data_folder() / "backups"
    except RuntimeError:  # A service's user may have no home at all, and it must still start.
        return Path("/var/lib/dealer/backups")
