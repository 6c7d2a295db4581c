from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from okiya_site import environment
from okiya_site.data import backups, lock, restoring


class Command(BaseCommand):
    help = "Puts a backup in place of the data, and keeps what it replaces. Stop the site first."
    requires_system_checks = ()  # nothing may open the database that is about to be replaced

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set: a backup restores only to SQLite.")
        lock.claim()
        try:
            kept = restoring.restore(file)
        except backups.FAILURES as error:
            raise CommandError(f"Cannot restore {file}: {error}") from None
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")
        key = (settings.DATA_DIR / environment.KEY_FILE).read_text(encoding="utf-8").strip()
        if environment.text("OKIYA_SECRET_KEY") not in ("", key):
            self.stderr.write("OKIYA_SECRET_KEY is not the backup's key: unset it to use that.")
