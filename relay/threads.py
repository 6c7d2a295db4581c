"""Database work for sockets."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
R = TypeVar("R")

# Channels uses one thread for all of it, where one locked row would freeze every socket. SQLite
# has one writer at a time, so it needs only enough to render while a commit waits for the disk.
_IS_POOLED = connection.vendor == "postgresql"
_executor = ThreadPoolExecutor(8 if _IS_POOLED else 3, thread_name_prefix="sockets")


async def in_thread(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    def work() -> R:
        try:
            return function(*args, **kwargs)
        finally:
            # This returns a pooled connection. Opening SQLite afresh would cost more than a move.
            if _IS_POOLED or connection.errors_occurred:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_executor, work)
