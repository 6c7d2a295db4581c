"""Refusals that a missing or wrong OKIYA_URL can cause say so, on the page and in the log."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views import csrf

from okiya_site.environment import ORIGIN
from okiya_site.security import View

logger = logging.getLogger(__name__)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Behind a proxy that it does not know of, the site takes its own forms for another site's."""
    origin = request.headers.get("Origin", "")
    seen = f"{request.scheme}://{request.get_host()}"
    is_known = origin in (seen, *settings.CSRF_TRUSTED_ORIGINS)
    # The browser knows whether the form really was on another site. An older one does not say.
    is_own_form = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if is_known or not is_own_form or not ORIGIN.fullmatch(origin):
        return csrf.csrf_failure(request, reason)
    logger.warning(
        "A form from %s was refused, because it reached the site as %s. If that is your proxy or "
        "tunnel, set OKIYA_URL=%s and OKIYA_PROXY_COUNT (usually to 1), and restart.",
        origin,
        seen,
        origin,
    )
    return render(request, "wrong_address.html", {"origin": origin, "seen": seen}, status=403)


def explain_wrong_host(get_response: View) -> View:
    """Django's own refusal names ALLOWED_HOSTS, which a host of this site cannot set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            if settings.SITE_URL:
                host = request.headers.get("Host", "")
                logger.warning("A request for %.100r was refused: OKIYA_URL names another", host)
                text = _(
                    "This site is at %s, and does not answer under the name that you used. If you "
                    "run it, check OKIYA_URL, and that any proxy passes on the Host header."
                )
                return HttpResponse(text % settings.SITE_URL, "text/plain; charset=utf-8", 400)
        return get_response(request)

    return middleware
