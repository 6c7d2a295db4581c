from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from okiya_site.data import backups
from okiya_site.environment import DATABASE_FILE


class Command(BaseCommand):
    help = "Saves the SQLite database and the secret key as one file, even while the site runs."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, help="a new file, or a folder for one")

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set: back up PostgreSQL with pg_dump.")
        if not (settings.DATA_DIR / DATABASE_FILE).exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR} (OKIYA_DATA_DIR).")
        try:
            path = path or backups.folder()
            if path.is_dir():
                path /= f"{backups.new_name('manual')}.zip"
            if path.exists():
                raise CommandError(f"{path} exists already.")
            backups.write(path)
        except backups.FAILURES as error:
            raise CommandError(f"Cannot back up to {path}: {error}") from None
        self.stdout.write(str(path))
