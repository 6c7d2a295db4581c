"""One embedded server, restore or move at a time.

Each lock belongs to an open connection, so it ends with its process however that dies. The folder's
is SQLite's own file lock, which works wherever the site does, Windows included.
"""

import sqlite3
from typing import Any, cast

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from okiya_site.logs import one_line

ADVISORY_KEY = int.from_bytes(b"okiya")
_held: list[object] = []


def claim() -> None:
    """Until this process ends."""
    _held.append(_folder())
    if connection.vendor == "postgresql":
        _held.append(_database())


def is_ours() -> bool:
    return bool(_held)


def _folder() -> sqlite3.Connection:
    path = settings.DATA_DIR / "lock"
    try:
        holder = sqlite3.connect(path, timeout=1, isolation_level=None)
        holder.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise CommandError(f"Cannot lock {path}, in OKIYA_DATA_DIR: {error}.") from None
        raise CommandError(
            f"Okiya is already running on {settings.DATA_DIR} (OKIYA_DATA_DIR): stop it first."
        ) from None
    return holder


def _database() -> psycopg.Connection[Any]:
    """Servers with different folders may still share a database."""
    parameters = {"connect_timeout": 5} | cast(Any, connection).get_connection_params()
    try:
        # Outside the pool, which would also try for 20 s and then not say what was wrong.
        holder = psycopg.connect(**parameters, autocommit=True)
        # The lock is a transaction's, since behind PgBouncer a session outlives its client. At this
        # level of isolation the transaction keeps no snapshot, so it holds up no vacuum.
        holder.execute(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '1s'; "
            "SET LOCAL idle_in_transaction_session_timeout = 0; "
            # If this machine vanishes, PostgreSQL notices in half a minute instead of two hours.
            "SET LOCAL tcp_keepalives_idle = 15; SET LOCAL tcp_keepalives_interval = 5; "
            "SET LOCAL tcp_keepalives_count = 3"
        )
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_KEY])
    except psycopg.errors.LockNotAvailable:
        raise CommandError("Okiya is already running on DATABASE_URL: stop it first.") from None
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach DATABASE_URL: {one_line(error)}") from None
    return holder
