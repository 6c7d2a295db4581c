"""How long a process that serves the site waits for PostgreSQL.

Commands, such as a migration or the audit, take as long as they need. Nothing here is a start-up
parameter or a setting of the session, because PgBouncer refuses the one and mixes up the other.
"""

from contextlib import suppress
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

from okiya_site.common.transactions import is_brief

# All in seconds.
LOCK, BRIEF_LOCK = 10, 2
STATEMENT = 30
BRIEF_IDLE = 15  # then the locks of a process that has frozen or vanished are taken from it
SIGN_OF_LIFE = 3

# For libpq itself, in every process. A server that has vanished is noticed in half a minute.
CONNECTING = {
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}

_enforced = False


def enforce(**signal: Any) -> None:
    global _enforced
    _enforced = True


def begin() -> str:
    """SQL that starts a transaction and sets its limits, in one trip to the server."""
    if not _enforced:
        return "BEGIN"
    limits = {"statement_timeout": STATEMENT, "lock_timeout": LOCK}
    if is_brief.get():
        limits |= {"lock_timeout": BRIEF_LOCK, "idle_in_transaction_session_timeout": BRIEF_IDLE}
    return "; ".join(["BEGIN", *(f"SET LOCAL {name} = '{s}s'" for name, s in limits.items())])


class Connection(psycopg.Connection[Any]):
    """It times each answer itself: a server may freeze, and not every query has a transaction."""

    in_use = False  # or else it is in the pool, and is only asked whether it is alive

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        if _enforced:
            # A little longer than the server's own limit, whose error is the clearer.
            kwargs.setdefault("timeout", STATEMENT + 1 if self.in_use else SIGN_OF_LIFE)
        try:
            return super().wait(gen, *args, **kwargs)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                with suppress(psycopg.Error):
                    self.cancel_safe(timeout=1)
                self.pgconn.finish()
            raise
