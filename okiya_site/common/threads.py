"""Database work for sockets and other asynchronous callers."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from okiya_site.common import availability

P = ParamSpec("P")
R = TypeVar("R")

# Channels uses one thread for all of it, where one locked row would freeze every socket. SQLite
# has one writer at a time anyway, and a second thread would only take the GIL from that writer.
_IS_POOLED = connection.vendor == "postgresql"
_brief = ThreadPoolExecutor(8 if _IS_POOLED else 1, thread_name_prefix="sockets")
_long = ThreadPoolExecutor(1, thread_name_prefix="aside")


async def in_thread(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Raises `Paused` while the site refuses moves, also if that begins during the wait."""

    def unless_paused() -> R:
        availability.check()
        return function(*args, **kwargs)

    availability.check()
    return await _run(_brief, unless_paused)


async def even_if_paused(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """For the heartbeat, which queues as a move does and is what ends a pause."""
    return await _run(_brief, partial(function, *args, **kwargs))


async def aside(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """For work that no move should wait behind."""
    return await _run(_long, partial(function, *args, **kwargs))


def release_connection(**signal: object) -> None:
    """End a piece of work, on a thread that will do more of it.

    A pooled connection goes back, unless the work was called from inside a transaction, as a task
    can be. SQLite stays open, since opening it costs more than a move.
    """
    if (_IS_POOLED or connection.errors_occurred) and not connection.in_atomic_block:
        connection.close()


async def _run(executor: ThreadPoolExecutor, function: Callable[[], R]) -> R:
    def work() -> R:
        try:
            return function()
        finally:
            release_connection()

    return await asyncio.get_running_loop().run_in_executor(executor, work)
