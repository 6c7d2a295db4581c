"""Rate limits beyond allauth's own, counted in the cache that all processes share."""

import logging
from dataclasses import dataclass

from django.core.cache import cache

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    seconds: int

    def allows(self, who: object) -> bool:
        """Count one more try by `who`."""
        key = f"limit:{self.name}:{who}"
        try:
            if cache.add(key, 1, self.seconds):
                return True
            if (count := cache.incr(key)) == 1:  # it expired just now, and Redis made it for good
                cache.touch(key, self.seconds)
            return count <= self.times
        except ValueError:  # it expired between the two calls
            return True
        except Exception as error:  # play goes on without Redis
            logger.warning("Cannot count %s: %s", self.name, error)
            return True
