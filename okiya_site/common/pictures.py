"""Addresses of pictures that change. Each names its picture, so no cache can show an old one."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control

VERSION = "v"  # the query parameter that holds the picture's fingerprint


def cache_if_named(
    request: HttpRequest, response: HttpResponse, fingerprint: str, lasts: timedelta
) -> HttpResponse:
    """An address that names another picture still gets today's, which must not be kept there."""
    if request.GET.get(VERSION) == fingerprint:
        seconds = int(lasts.total_seconds())
        patch_cache_control(response, public=True, max_age=seconds, immutable=True)
    else:
        add_never_cache_headers(response)
    return response
