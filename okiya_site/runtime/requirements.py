"""What each kind of process needs before it starts. These settings may suit another kind."""

import sys
from typing import Any

from django.conf import settings
from redis import RedisError

from okiya_site import environment
from okiya_site.common import redis
from okiya_site.data import lock
from okiya_site.logs import one_line

NO_PROXY = (
    "OKIYA_URL is https, so set OKIYA_PROXY_COUNT to the number of proxies in front of the site, "
    "usually 1."
)
NO_ADDRESS = "EMAIL_URL needs OKIYA_URL here, or links in mail would lead to 127.0.0.1."


def of_embedded_server() -> None:
    if settings.SECURE_SSL_REDIRECT and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        sys.exit(NO_PROXY)
    if settings.ALLAUTH_TRUSTED_PROXY_COUNT and _mails_without_address():
        sys.exit(NO_ADDRESS)
    if settings.REDIS_URL:
        try:
            redis.probe()
        except RedisError as error:
            sys.exit(f"Cannot reach REDIS_URL: {one_line(error)}")
    lock.claim()


def of_daphne() -> None:
    """A scaled process waits for a server that is down, so that they may start in any order."""
    if lock.is_ours():
        return
    _of_scaled_form("Daphne alone has no worker, so no bot would move and no clock run out")
    # A Daphne that holds the certificate itself is declared with 0.
    if settings.SECURE_SSL_REDIRECT and not environment.text("OKIYA_PROXY_COUNT"):
        sys.exit(NO_PROXY)


def of_celery(**signal: Any) -> None:
    if not lock.is_ours():
        _of_scaled_form("Celery cannot hear from the site")


def _of_scaled_form(or_else: str) -> None:
    if not settings.REDIS_URL:
        sys.exit(f"Without REDIS_URL, {or_else}: set it, or run `okiya serve`.")
    if _mails_without_address():
        sys.exit(NO_ADDRESS)


def _mails_without_address() -> bool:
    return environment.text("EMAIL_URL").startswith("smtp") and not settings.SITE_URL
