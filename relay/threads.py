"""Database work for sockets."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
R = TypeVar("R")

# Channels uses one thread for all of it, where one locked row would freeze every socket.
_executor = ThreadPoolExecutor(max_workers=8, thread_name_prefix="sockets")


async def in_thread(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    call = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_executor)
    return await call(*args, **kwargs)
