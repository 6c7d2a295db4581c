"""The page to which a warning about several matches leads. It shows how they stand now."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.notifications import notices
from accounts.requests import PlayerRequest
from games.matches import time_warnings, vacations

DAYS_OFFERED = 3  # of vacation, in one tap
PAGE_SIZE = 20


@require_safe
@login_required
@never_cache
def listing(request: PlayerRequest) -> HttpResponse:
    player = request.user
    matches = time_warnings.short_of_time(player.pk).defer("setup")
    context = {
        "page": Paginator(matches.with_seats(), PAGE_SIZE).get_page(request.GET.get("page")),
        "first": matches.first(),
        "in_league": matches.exclude(origin="").exists(),
        "days": min(DAYS_OFFERED, vacations.most_days(player)),
        "vacation": vacations.current(player.pk),
    }
    notices.see_page(player.pk, request.path)
    return render(request, "pages/short_of_time.html", context)
