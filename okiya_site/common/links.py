"""Whole addresses, for links that leave the site."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_served_at = "http://127.0.0.1:8000"


def served_at(url: str) -> None:
    """The embedded server says where other devices can reach it."""
    global _served_at
    _served_at = url


def for_mail(path: str) -> str:
    """Never from the Host header, with which a stranger could redirect a reset link."""
    return f"{settings.SITE_URL or _served_at}{path}"


def to_share(request: HttpRequest, path: str) -> str:
    """A link that works on someone else's device."""
    if settings.SITE_URL or (is_local(request.get_host()) and not is_local(_served_at)):
        return for_mail(path)
    return request.build_absolute_uri(path)


@lru_cache(maxsize=200)  # the pages that show one are fetched again and again
def qr_code(link: str) -> str:
    """Return the address of a picture of this link."""
    return segno.make(link, error="m").svg_data_uri(light="#fff")


def is_local(address: str) -> bool:
    """Whether this host or URL means "my own machine" to whoever opens it."""
    host, _ = split_domain_port(address.rpartition("://")[-1].partition("/")[0])
    with suppress(ValueError):
        ip = ip_address(host.strip("[]"))
        return ip.is_loopback or ip.is_unspecified
    return host == "localhost"
