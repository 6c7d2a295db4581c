"""Rate limits beyond allauth's own, counted in the cache that all processes share."""

from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest


def network_of(address: str) -> str:
    """What an IP address is counted as. With IPv6, one household has a whole /64 to pick from."""
    try:
        ip = IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))


def network_asking(request: HttpRequest) -> str:
    return network_of(get_adapter().get_client_ip(request))


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    seconds: int

    def allows(self, who: object) -> bool:
        """Count one more try by `who`."""
        key = self._key(who)
        try:
            if cache.add(key, 1, self.seconds):
                return True
            if (count := cache.incr(key)) == 1:  # it expired just now, and Redis made it for good
                cache.touch(key, self.seconds)
            return count <= self.times
        except ValueError:  # it expired between the two calls
            return True

    def is_reached(self, who: object) -> bool:
        """Look without counting, for a limit that counts only the tries that fail."""
        return int(cache.get(self._key(who), 0)) >= self.times

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}"
