"""SQLite, with this process's transactions taking turns, and its connections used again.

SQLite's own lock is polled, not queued, so one busy thread can starve a move for seconds. And each
request has a new thread, whose new connection would have to read the whole schema.
"""

import threading
from collections import defaultdict, deque
from sqlite3 import Connection
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

SPARE_CONNECTIONS = 8

_turn = threading.Lock()
_spare: dict[str, deque[Connection]] = defaultdict(deque)  # by the database's file


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False
    _has_streamed = False  # a query that is left half read would hide later changes

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return _spare[str(self.settings_dict["NAME"])].pop()
        except IndexError:
            return super().get_new_connection(conn_params)

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this after each request. A connection in good order is kept for the next."""
        spare = _spare[str(self.settings_dict["NAME"])]
        is_idle = self.connection and not (self.in_atomic_block or self.connection.in_transaction)
        is_sound = not (self.errors_occurred or self._has_streamed)
        if is_idle and is_sound and len(spare) < SPARE_CONNECTIONS:
            connection, self.connection = self.connection, None
            spare.append(connection)
        super().close_if_unusable_or_obsolete()

    def chunked_cursor(self) -> Any:
        self._has_streamed = True
        return super().chunked_cursor()

    def _start_transaction_under_autocommit(self) -> None:
        if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._has_turn = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()  # a failed commit keeps the turn for its rollback

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
