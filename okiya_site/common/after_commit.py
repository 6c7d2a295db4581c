"""Broadcasts and tasks follow the commit, and their failure fails nothing.

Pages and sweeps find whatever is lost here in the database.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from celery.canvas import Signature
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from okiya_site.common import redis

logger = logging.getLogger(__name__)
_server_loop: asyncio.AbstractEventLoop | None = None
# No move waits for Redis: this thread does. It keeps one loop, and so that loop's connection.
_publisher = ThreadPoolExecutor(1, thread_name_prefix="publisher")
_publishers_loop = asyncio.Runner()


def use_running_loop() -> None:
    """Hand broadcasts to this loop: in-memory queues are deaf to other threads."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def broadcast(group: str, message: dict[str, Any]) -> None:
    async def send() -> None:
        try:
            if layer := get_channel_layer():
                await layer.group_send(group, message)
        except Exception as error:
            logger.warning("Cannot broadcast to %s: %s", group, error)

    def hand_over() -> None:
        if _server_loop and _server_loop.is_running():
            asyncio.run_coroutine_threadsafe(send(), _server_loop)
        elif settings.REDIS_URL:
            _publisher.submit(_publishers_loop.run, send())
        else:
            async_to_sync(send)()

    transaction.on_commit(hand_over, robust=True)


def enqueue(task: "Signature[Any]") -> None:
    def publish() -> None:
        try:
            with redis.circuit_breaker() if settings.REDIS_URL else nullcontext():
                task.delay()
        except redis.Unavailable:
            pass
        except Exception as error:
            logger.warning("Cannot queue %s: %s", task.task, error)

    transaction.on_commit(partial(_publisher.submit, publish) if settings.REDIS_URL else publish)
