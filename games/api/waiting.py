"""Waiting for something to happen, with no database connection and no busy polling."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from channels.layers import get_channel_layer

from okiya_site.common import after_commit
from okiya_site.common.threads import in_thread

logger = logging.getLogger(__name__)
Reply = TypeVar("Reply")

REREAD_SECONDS = 4.0  # broadcasts can be lost, and a live mover must be seen every ten


@dataclass(frozen=True)
class Look(Generic[Reply]):
    reply: Reply
    enough: bool
    groups: set[str]  # where a change would be announced


async def until_enough(look: Callable[[], Look[Reply]], seconds: float) -> Reply:
    """Look again after each broadcast. When the time is up, the last look has to do."""
    clock = asyncio.get_running_loop().time
    ends = clock() + seconds
    seen = await in_thread(look)
    if seen.enough or not seconds:
        return seen.reply
    async with _listening() as listener:
        while not seen.enough and (left := ends - clock()) > 0:
            if new := seen.groups - listener.groups:
                await listener.join(new)  # and look again, at what came before we listened
            else:
                await listener.hear(min(left, REREAD_SECONDS))
            seen = await in_thread(look)
    return seen.reply


class _Listener:
    def __init__(self) -> None:
        self.groups: set[str] = set()
        self._layer: Any = get_channel_layer()
        self._news = asyncio.Event()
        self._channel = ""
        self._receiving: asyncio.Task[None] | None = None

    async def join(self, groups: set[str]) -> None:
        self.groups |= groups
        with _layer_may_fail():
            if not self._receiving:
                self._channel = await self._layer.new_channel()
                self._receiving = asyncio.create_task(self._receive())
            for group in groups:
                await self._layer.group_add(group, self._channel)

    async def hear(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._news.wait(), seconds)
        self._news.clear()

    async def leave(self) -> None:
        if self._receiving:
            self._receiving.cancel()
            for group in self.groups:
                with _layer_may_fail():
                    await self._layer.group_discard(group, self._channel)

    async def _receive(self) -> None:
        # One task for the whole wait: Redis's layer drops a channel whose `receive` is cancelled.
        with _layer_may_fail():
            while True:
                await self._layer.receive(self._channel)
                self._news.set()


@asynccontextmanager
async def _listening() -> AsyncIterator[_Listener]:
    after_commit.use_running_loop()
    listener = _Listener()
    try:
        yield listener
    finally:
        await listener.leave()


@contextmanager
def _layer_may_fail() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        logger.warning("Waiting without broadcasts: %s", error)
