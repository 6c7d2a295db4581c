from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, resolve_url
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from accounts.requests import is_partial
from games.matches.models import Match


def go_to(request: HttpRequest, where: Any) -> HttpResponse:
    """A redirect that takes the whole page along, even if htmx is asking."""
    if not is_partial(request):
        return redirect(where)
    response = HttpResponseClientRedirect(resolve_url(where))
    if isinstance(where, Match) and where.awaits_players:
        response["Live-Match"] = "waiting"  # a hidden tab then stays, and rings: see js/summons.js
    return response


def go_back(request: HttpRequest) -> HttpResponse:
    """To the page that posted this, for a button that many pages have."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page if is_ours else reverse("home"))
