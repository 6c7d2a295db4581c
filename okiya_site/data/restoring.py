"""Putting a backup in place of the data. The caller holds the lock."""

import json
import re
import shutil
import sqlite3
import zlib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError

from okiya_site.data import backups, upgrading
from okiya_site.environment import DATABASE_FILE, KEY_FILE

JOURNALS = f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm"
# RuntimeError is zipfile's word for a header that claims encryption or an unknown compression.
DAMAGE = BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError


def restore(backup: Path) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    data: Path = settings.DATA_DIR
    with TemporaryDirectory(prefix=backups.PARTIAL, dir=data) as scratch:
        try:
            _unpack(backup, Path(scratch))
        except (*DAMAGE, sqlite3.DatabaseError) as error:
            raise CommandError(f"{backup} is damaged, or is not a backup: {error}") from None
        kept = _keep(data) if (data / DATABASE_FILE).exists() else None
        for name in JOURNALS:  # SQLite would play them into the restored database
            (data / name).unlink(missing_ok=True)
        for name in DATABASE_FILE, KEY_FILE:
            Path(scratch, name).chmod(0o600)
            Path(scratch, name).replace(data / name)
    return kept


def _unpack(backup: Path, scratch: Path) -> None:
    with ZipFile(backup) as zipped:
        manifest = json.loads(zipped.read(backups.MANIFEST))
        release = manifest["release"]
        if manifest["format"] > backups.FORMAT or _order(release) > _order(version("okiya")):
            raise CommandError(f"{backup} is from a newer release ({release}): upgrade Okiya.")
        zipped.extractall(scratch, [DATABASE_FILE, KEY_FILE])  # which tests their checksums
    with closing(sqlite3.connect(scratch / DATABASE_FILE)) as database:
        backups.check(database)
        migrations = database.execute("SELECT app, name FROM django_migrations").fetchall()
    upgrading.refuse_newer(migrations, str(backup))


def _order(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _keep(data: Path) -> Path:
    try:
        return backups.make("replaced")
    except sqlite3.DatabaseError:  # too damaged to copy, which may be why it is being replaced
        kept = backups.folder() / backups.new_name("damaged")
        kept.mkdir(mode=0o700)
        for name in DATABASE_FILE, *JOURNALS, KEY_FILE:
            if (data / name).exists():
                shutil.move(data / name, kept)
        return kept
