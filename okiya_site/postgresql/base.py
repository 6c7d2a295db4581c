"""PostgreSQL, with time-outs, and a pool that is quick to recover from the database's restart.

The pool's own check sleeps twice as long after each dead connection that it meets, so with a full
pool a restart of a moment fails pages for 20 s, even once the clocks are running again.
"""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError

from okiya_site.postgresql import time_outs


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = time_outs.Connection
        super().__init__(settings_dict, *args, **kwargs)

    def get_connection_params(self) -> dict[str, Any]:
        return time_outs.CONNECTING | super().get_connection_params()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or _is_alive(connection, self.pool):
                connection.in_use = True
                return connection

    def _close(self) -> None:
        if self.connection:
            self.connection.in_use = False
        super()._close()  # type: ignore[misc]

    def _start_transaction_under_autocommit(self) -> None:
        """Django calls this for `atomic`, if a backend has it, and psycopg sends no BEGIN."""
        with self.wrap_database_errors:
            self.connection.execute(time_outs.begin())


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
        pool.drain()  # the others have most likely died with it, and asking each could be slow
        return False
    return True
