"""PostgreSQL, with a pool that is quick to recover from the database's restart.

The pool's own check sleeps twice as long after each dead connection that it meets, so with a full
pool a restart of a moment fails pages for 20 s, even once the clocks are running again.
"""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or _is_alive(connection, self.pool):
                return connection


def wait_for(pool: Any, seconds: float) -> None:
    """Raises unless the pool has a live connection sooner than a page would give up."""
    pool.open()
    while not _is_alive(connection := pool.getconn(timeout=seconds), pool):
        pass
    pool.putconn(connection)


def _is_alive(connection: Any, pool: Any) -> bool:
    """A dead one is handed back."""
    try:
        pool.check_connection(connection)
    except OperationalError:
        pool.putconn(connection)
        pool.check()  # the others have most likely died with it
        return False
    return True
