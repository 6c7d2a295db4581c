"""Transactions that players are waiting for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED = "55P03", "40P01"  # PostgreSQL's error codes

is_brief = ContextVar("is_brief", default=False)


@contextmanager
def brief() -> Iterator[None]:
    """Like `atomic`. On PostgreSQL it neither waits long for a lock nor may keep one for long.

    That holds only where it is outermost, since the limits are set as a transaction begins.
    """
    token = is_brief.set(True)
    try:
        with transaction.atomic():
            yield
    finally:
        is_brief.reset(token)


def met_a_lock(error: Exception) -> bool:
    """Whether the fault lies with some rows, and not with the whole database."""
    return getattr(error.__cause__, "sqlstate", None) in (LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED)
