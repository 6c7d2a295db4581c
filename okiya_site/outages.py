"""What a request is told while the site cannot take a move. Nothing here asks the database."""

import logging
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.views import defaults

from accounts.requests import View
from games.api import errors
from okiya_site.common import availability
from okiya_site.common.consumers import pong
from okiya_site.logs import one_line

logger = logging.getLogger(__name__)


class Outages:
    """It stands before any middleware that asks the database, which may hang."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if availability.paused_since():
            if _match_of(request, "match_poll"):
                return JsonResponse([pong()], safe=False, headers={"Cache-Control": "no-store"})
            if availability.is_refusing() and request.method not in ("GET", "HEAD"):
                return _unavailable(request)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, availability.DATABASE_FAILURES):
            return None
        logger.warning("Cannot use the database for %s: %s", request.path, one_line(error))
        return _unavailable(request)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. A failure in a middleware comes here, not to `process_exception`."""
    if isinstance(sys.exception(), availability.DATABASE_FAILURES):
        return _unavailable(request)
    return defaults.server_error(request)


def _unavailable(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return errors.answer(request, availability.Paused("Play is paused"))
    context = {
        "paused": availability.paused_since(),
        "match_id": _match_of(request, "match_act"),
        "was_sent": request.method == "POST",
    }
    # Without the request, whose context would ask the database.
    page = render_to_string("503.html", context)
    return HttpResponse(page, status=503, headers={"Retry-After": "1"})


def _match_of(request: HttpRequest, url_name: str) -> int | None:
    """The match's id, if the request is for that address of a match."""
    route = is_valid_path(request.path_info)
    return route.kwargs["match_id"] if route and route.url_name == url_name else None
