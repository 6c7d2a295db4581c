"""Thousands of heartbeats, answered with a few queries."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

from okiya_site.common.availability import Paused

logger = logging.getLogger(__name__)
Item = TypeVar("Item")


class Batch(Generic[Item]):
    """Gathers items for a moment, then handles them together. A batch that fails is dropped."""

    def __init__(
        self, handle: Callable[[set[Item]], Coroutine[Any, Any, None]], seconds: float
    ) -> None:
        self._handle, self._seconds = handle, seconds
        self._items: set[Item] = set()
        self._tasks: set[asyncio.Task[None]] = set()  # the loop holds them only weakly

    def add(self, item: Item) -> None:
        if not self._items:
            task = asyncio.create_task(self._send_off())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._items.add(item)

    async def _send_off(self) -> None:
        try:
            await asyncio.sleep(self._seconds)
        finally:
            items, self._items = self._items, set()
        try:
            await self._handle(items)
        except Paused:
            pass  # the heartbeat has logged the reason
        except Exception as error:
            logger.warning("%s failed: %s", self._handle.__name__, error)
