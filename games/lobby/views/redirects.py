from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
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
