from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import is_partial
from games.lobby.rendering import Lists


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    """The lobby page, or only its lists for a page that has no socket."""
    template = "lobby/_lists.html" if is_partial(request) else "lobby/lobby.html"
    return render(request, template, {"lobby": Lists(request.user.pk)})
