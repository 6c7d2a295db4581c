"""Channel layers, for one process and for several."""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings

from okiya_site.common import redis


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, for sockets that stay open and are many."""

    _cleaned_at = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.group_expiry = math.inf  # type: ignore[assignment]  # consumers leave by themselves

    def _clean_expired(self) -> None:
        # The stock layer walks every channel on every send.
        if time.monotonic() - self._cleaned_at > 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


class SharedLayer(LocalLayer):
    """Sockets join their groups in this process, and Redis carries broadcasts between processes.

    So a socket opens, and hears what happens in its own process, whether Redis answers or not.
    """

    def __init__(self, **config: Any) -> None:
        super().__init__()
        # The core Redis layer drops idle sockets, and is deaf after Redis restarts.
        self._redis = RedisPubSubChannelLayer(**config)
        self._sender = uuid4().hex
        self._channel = ""  # this process's own, in Redis
        self._subscribed: set[str] = set()
        self._subscribing = asyncio.Lock()
        self._tasks: list[asyncio.Task[None]] = []

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        if not self._tasks:
            self._tasks.append(asyncio.create_task(self._keep_subscribed()))
        if group not in self._subscribed:
            await self._subscribe()

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await super().group_send(group, message)
        with suppress(redis.Unavailable):
            letter = {"sender": self._sender, "group": group, "message": message}
            await self._call("group_send", group, letter)

    async def _keep_subscribed(self) -> None:
        """Leaves the groups that have emptied, and joins those that Redis was away for."""
        while True:
            await asyncio.sleep(redis.RETRY_SECONDS)
            await self._subscribe()

    async def _subscribe(self) -> None:
        async with self._subscribing:
            with suppress(redis.Unavailable):
                if not self._channel:
                    self._channel = await self._call("new_channel")
                    self._tasks.append(asyncio.create_task(self._pass_on()))
                for group in self.groups.keys() - self._subscribed:
                    await self._call("group_add", group, self._channel)
                    self._subscribed.add(group)
                for group in self._subscribed - self.groups.keys():
                    if group not in self.groups:  # a socket may have joined it meanwhile
                        self._subscribed.remove(group)
                        await self._call("group_discard", group, self._channel)

    async def _pass_on(self) -> None:
        while True:
            letter = await self._redis.receive(self._channel)
            if letter["sender"] != self._sender:
                await super().group_send(letter["group"], letter["message"])

    async def _call(self, method: str, *args: Any) -> Any:
        # The library's calls queue behind one lock, so their own time-outs would add up.
        with redis.circuit_breaker():
            async with asyncio.timeout(settings.REDIS_OPTIONS["socket_timeout"]):
                return await getattr(self._redis, method)(*args)
