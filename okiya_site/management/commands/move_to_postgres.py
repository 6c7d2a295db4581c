from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from okiya_site.data import lock, moving
from okiya_site.logs import one_line


class Command(BaseCommand):
    help = "Copies the data folder's SQLite database into the empty database at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the new, empty PostgreSQL database.")
        lock.claim()
        try:
            rows = moving.move()
        except DatabaseError as error:
            raise CommandError(f"Nothing was moved: {one_line(error)}") from None
        self.stdout.write(f"Copied {sum(rows.values()):,} rows in {len(rows)} tables.")
        self.stdout.write(f"The SQLite database in {settings.DATA_DIR} is as it was.")
