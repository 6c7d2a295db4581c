"""A backup is one zip file: the SQLite database, the secret key, and which release made it."""

import json
import logging
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from okiya_site.environment import DATABASE_FILE, KEY_FILE

logger = logging.getLogger(__name__)
MANIFEST, FORMAT = "manifest.json", 1
KEPT = {"daily": 7, "upgrade": 3}  # other kinds are somebody's choice, and are never removed
STAMP = "%Y%m%dT%H%M%S.%fZ"
PARTIAL = ".partial-"
DAY = timedelta(days=1)
FAILURES = OSError, sqlite3.Error


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_name(kind: str) -> str:
    return f"okiya-{timezone.now():{STAMP}}-{kind}"


def listed(kind: str) -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"okiya-????????T??????.??????Z-{kind}.zip"))


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.name.split("-")[1], STAMP).replace(tzinfo=UTC)


def make(kind: str) -> Path:
    """Into the data folder, where it may then displace the oldest of its kind."""
    path = folder() / f"{new_name(kind)}.zip"
    write(path)
    if kind in KEPT:
        for old in listed(kind)[: -KEPT[kind]]:
            old.unlink()
    return path


def write(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with TemporaryDirectory(prefix=PARTIAL, dir=path.parent) as scratch:
        copy, archive = Path(scratch, DATABASE_FILE), Path(scratch, "backup.zip")
        _snapshot(copy)
        key, manifest = Path(scratch, KEY_FILE), Path(scratch, MANIFEST)
        key.write_text(f"{settings.SECRET_KEY}\n", encoding="utf-8")
        manifest.write_text(json.dumps({"format": FORMAT, "release": version("okiya")}))
        with archive.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
                for part in manifest, key, copy:
                    part.chmod(0o600)
                    zipped.write(part, part.name)
            file.flush()
            os.fsync(file.fileno())
        archive.chmod(0o600)
        archive.replace(path)


def _snapshot(copy: Path) -> None:
    """One read transaction, which sees a single moment and holds up no writer."""
    address = f"{(settings.DATA_DIR / DATABASE_FILE).as_uri()}?mode=rw"  # never creates it
    with (
        closing(sqlite3.connect(address, uri=True, timeout=20)) as live,
        closing(sqlite3.connect(copy)) as copied,
    ):
        live.backup(copied)
        check(copied)  # copies of a damaged database must not displace the good ones


def check(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("the database is damaged")


def make_daily_if_due() -> None:
    """By the newest one's age, so a server that runs an hour a week is backed up too."""
    now = timezone.now()
    for abandoned in folder().glob(f"{PARTIAL}*"):  # by a process that was killed
        if abandoned.stat().st_mtime < (now - DAY).timestamp():
            shutil.rmtree(abandoned)
    if not any(now - DAY < made_at(backup) <= now for backup in listed("daily")):
        logger.info("Backed up to %s", make("daily"))


def start_daily() -> None:
    def watch() -> None:
        while True:
            try:
                make_daily_if_due()
            except FAILURES as error:
                logger.error("Cannot make the daily backup: %s", error)
            time.sleep(600)

    if connection.vendor == "sqlite":
        threading.Thread(target=watch, name="backups", daemon=True).start()
    else:
        logger.info("Okiya does not back up PostgreSQL: use pg_dump")
