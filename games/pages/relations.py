"""Following and blocking."""

from collections.abc import Callable

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import PlayerRequest, members_only


@require_POST
@members_only
def relate(request: PlayerRequest, name: str, service: Callable[..., None]) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name), is_bot=False)
    service(by=request.user, player=player)
    page = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return HttpResponseRedirect(page if is_ours else player.get_absolute_url())
