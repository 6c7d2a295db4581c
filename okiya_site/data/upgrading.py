"""Migrating safely: never without a backup, and never on a newer release's data."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games.matches import outages
from okiya_site.data import backups

logger = logging.getLogger(__name__)
Key = tuple[str, str]  # an app and one of its migrations


def applied(database: BaseDatabaseWrapper) -> set[Key]:
    return set(MigrationRecorder(database).applied_migrations())


def refuse_newer(migrations: Iterable[Key], what: str) -> None:
    ours = MigrationLoader(None).disk_migrations
    squashed = {key for migration in ours.values() for key in migration.replaces}
    if unknown := set(migrations) - set(ours) - squashed:
        raise CommandError(
            f"{what} is from a newer release (it has {'.'.join(min(unknown))}): upgrade Okiya."
        )


def prepare(plan: list[tuple[Migration, bool]], **signal: Any) -> None:
    """Runs before any `migrate`, whether a server or a person began it."""
    if not plan:
        return
    if not applied(connection):
        logger.info("Creating the database")
        return
    if connection.vendor == "sqlite":
        try:
            _drop_retries()
            logger.info("Backed up to %s", backups.make("upgrade"))
        except backups.FAILURES as error:
            raise CommandError(f"Cannot back up, so nothing was migrated: {error}") from None
    logger.info("Migrating: %s", ", ".join(str(migration) for migration, _ in plan))


def _drop_retries() -> None:
    """A supervisor retries an upgrade that fails, which must not displace the first backup."""
    with suppress(DatabaseError):  # an old schema may keep its heartbeat otherwise
        if served_until := outages.last():
            since = [b for b in backups.listed("upgrade") if backups.made_at(b) > served_until]
            for retry in since[1:]:
                retry.unlink()
