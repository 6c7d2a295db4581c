"""The cache of a site with Redis. It holds the counts of rate limits."""

from functools import partialmethod
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from okiya_site.common import redis


class OnePool:
    """Django makes a cache for each request, and would make a pool for each cache."""

    @staticmethod
    def from_url(url: str, **options: Any) -> object:
        return redis.pool()


class SharedCache(BaseCache):
    """While Redis is away each process counts for itself, so logins go on and so do limits."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._shared = RedisCache([location], {"OPTIONS": {"pool_class": OnePool}})
        self._own = LocMemCache("without Redis", params)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        try:
            with redis.circuit_breaker():
                return getattr(self._shared, method)(*args, **kwargs)
        except redis.Unavailable:
            return getattr(self._own, method)(*args, **kwargs)

    # BaseCache builds its other methods on these.
    add = partialmethod(_call, "add")
    get = partialmethod(_call, "get")
    set = partialmethod(_call, "set")
    touch = partialmethod(_call, "touch")
    incr = partialmethod(_call, "incr")
    delete = partialmethod(_call, "delete")
    clear = partialmethod(_call, "clear")
