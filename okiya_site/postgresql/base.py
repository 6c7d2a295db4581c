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
            try:
                if self.pool:
                    self.pool.check_connection(connection)
            except OperationalError:
                self.pool.putconn(connection)
                self.pool.check()  # the others have most likely died with it
            else:
                return connection
