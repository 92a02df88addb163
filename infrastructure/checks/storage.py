"""Checks the database, and its last backup."""

import os
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from domain.errors import Conflict
from domain.prose import counted
from infrastructure.checks.finding import Check, Finding
from infrastructure.settings import Settings
from infrastructure.storage import schema
from infrastructure.storage.backup_folder import BackupFailed, BackupFolder, megabytes, size_of
from infrastructure.storage.backups import cause_of, is_whole
from infrastructure.storage.database import Database

DATABASE = Check("database", "The database")
BACKUP = Check("backup", "The last backup")

_LEAST_FREE_BYTES = 200_000_000
_OVERDUE = timedelta(hours=25)
_RESTORE = "Stop Dealer, and restore the newest backup, as the guide Going online says."


def check_database(database: Database) -> Finding:
    name = f"The file {database.file}" if database.file else "The PostgreSQL database"
    try:
        if not schema.stored_revisions(database):
            advice = "Start Dealer once. If you have, check that DEALER_DATABASE is the same here."
            return DATABASE.failed(f"{name} has not been made, or holds nothing yet.", advice)
        fault = _fault_of_file(database.file) if database.file else _fault_of(database)
        if fault and fault.status == "failed":
            return fault
        if schema.is_outdated(database):
            advice = "Restart Dealer. It takes a backup, and then upgrades the database."
            return DATABASE.warning(f"{name} was written by an older Dealer.", advice)
        size = megabytes(size_of(database))
        return fault or DATABASE.ok(f"{name} is up to date, and holds {size}.")
    except Conflict as refusal:
        if refusal.code != "newer_database":
            return DATABASE.failed(refusal.detail, "Set DEALER_DATABASE to a database of Dealer's.")
        advice = "Update Dealer, or restore the backup that was taken before the upgrade."
        return DATABASE.failed(f"{name} was written by a newer Dealer.", advice)
    except (sa.exc.DBAPIError, OSError) as error:
        advice = "Start PostgreSQL, and check the address and password in DEALER_DATABASE."
        if database.file:
            advice = f"Run this as the user who runs Dealer. If you did: {_RESTORE}"
        return DATABASE.failed(f"{name} cannot be read: {cause_of(error)}.", advice)


def _fault_of_file(file: Path) -> Finding | None:
    if not is_whole(file):
        return DATABASE.failed(f"The file {file} is damaged.", _RESTORE)
    if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        advice = "Give the file and its folder to the user who runs Dealer."
        return DATABASE.failed(f"Dealer may not write to {file}, so it can take no move.", advice)
    if (free := shutil.disk_usage(file.parent).free) < _LEAST_FREE_BYTES:
        advice = "Make room on that disk. Once it is full, Dealer can take no move."
        return DATABASE.warning(f"The disk that holds {file} has {megabytes(free)} free.", advice)
    return None


def _fault_of(database: Database) -> Finding | None:
    with database.connect() as connection:
        read_only, fsync, waits = (
            connection.scalar(sa.select(sa.func.current_setting(name)))
            for name in ("transaction_read_only", "fsync", "synchronous_commit")
        )
    if read_only == "on":
        advice = "Set DEALER_DATABASE to a database that can be written to."
        return DATABASE.failed("PostgreSQL is read-only, so Dealer can take no move.", advice)
    if "off" in (fsync, waits):
        found = "PostgreSQL does not wait for its disk, so a power cut could lose moves."
        return DATABASE.warning(found, "Turn on fsync and synchronous_commit in its settings.")
    return None


def check_backups(folder: BackupFolder, settings: Settings, now: datetime) -> Finding:
    kept = folder.all()
    found = f"There is none in {folder.path}."
    if kept:
        at = kept[0].taken_at
        found = (
            f"The newest was taken on {at.day} {at:%B %Y at %H:%M} UTC. "
            f"Dealer holds {counted(len(kept), 'backup')} in {folder.path}."
        )
    try:
        folder.check_room()
    except BackupFailed as failure:
        return BACKUP.failed(f"{found} The next one will fail.", failure.detail)
    if kept and not is_whole(kept[0].path):
        advice = (
            "Take another on the page Backups. If that is damaged too, the disk may be failing."
        )
        return BACKUP.failed(f"The newest, {kept[0].path}, cannot be read back.", advice)
    if settings.daily_backups == "off":
        advice = "Unless you take backups another way, remove DEALER_DAILY_BACKUPS and restart."
        return BACKUP.warning(f"{found} Daily backups are turned off.", advice)
    if not kept or abs(now - kept[0].taken_at) > _OVERDUE:
        advice = (
            "Start Dealer, which then takes today's. "
            "If it is running, take one on the page Backups, which says what goes wrong."
        )
        return BACKUP.failed(f"No backup is from the last day. {found}", advice)
    return BACKUP.ok(found)
