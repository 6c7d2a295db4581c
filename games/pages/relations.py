"""Following and blocking."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import PlayerRequest, members_only


@require_POST
@members_only
def relate(request: PlayerRequest, name: str, service: Callable[..., None]) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name), is_bot=False)
    service(by=request.user, player=player)
    return redirect("account" if request.POST.get("next") == reverse("account") else player)
