"""A process's connections to Redis, and doing without them.

Nothing in Redis is the truth, so no caller needs to wait for one that is away. The first failure
opens a circuit breaker: later calls fail at once, until a thread finds that Redis answers again.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from celery.exceptions import OperationalError
from django.conf import settings
from redis import BlockingConnectionPool, Redis, RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
_away = threading.Lock()  # held from a failure until Redis answers


class Unavailable(Exception):
    """Redis is away, and the log has said so."""


@cache
def pool() -> BlockingConnectionPool:
    options: dict[str, Any] = settings.REDIS_OPTIONS
    return BlockingConnectionPool.from_url(
        settings.REDIS_URL, timeout=options["socket_timeout"], **options
    )


def probe() -> None:
    """With a write, because a Redis that is full or read-only still answers a ping."""
    Redis(connection_pool=pool()).set("probe", "", ex=1)


@contextmanager
def circuit_breaker() -> Iterator[None]:
    """Put it round every use of Redis, by whichever client."""
    if _away.locked():
        raise Unavailable
    try:
        yield
    except (RedisError, OperationalError, OSError) as error:
        if _away.acquire(blocking=False):
            logger.warning("Going on without Redis: %s", str(error) or "it does not answer")
            threading.Thread(target=_await_return, name="redis", daemon=True).start()
        raise Unavailable from error


def _await_return() -> None:
    while True:
        time.sleep(RETRY_SECONDS)
        with suppress(RedisError, OSError):
            probe()
            break
    logger.info("Redis answers again")
    _away.release()
