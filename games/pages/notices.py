"""The list of notices, and leaving their mail."""

from django.contrib.auth.decorators import login_not_required, login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.models import Mailing
from accounts.notifications import mailing, notices
from accounts.notifications.notices import Kind
from accounts.requests import PlayerRequest, is_partial
from games.lobby.views.redirects import go_back
from games.pages.inbox import Inbox

PAGE_SIZE = 30
# A turn is seen on its board, a message on its page, and a moderator's word by acknowledging it.
SEEN_ELSEWHERE = Kind.YOUR_TURN, Kind.ANNOUNCEMENT, Kind.MODERATION


@login_required
@never_cache
def listing(request: PlayerRequest) -> HttpResponse:
    """Unanswered challenges and then notices, paged as one list."""
    own = request.user.notices.with_names().order_by("-pk")
    challenges, told = Inbox(request).all_challenges, own.exclude(kind=Kind.CHALLENGED)
    first_notice = challenges.count()
    positions = Paginator(range(first_notice + told.count()), PAGE_SIZE)
    page = positions.get_page(request.GET.get("page"))
    start, end = (page.number - 1) * PAGE_SIZE, page.number * PAGE_SIZE
    context = {
        "page": page,
        "challenges": challenges[start:end],
        # As they were, so that the new ones are marked once.
        "notices": list(told[max(0, start - first_notice) : max(0, end - first_notice)]),
    }
    notices.mark_seen(own.exclude(kind__in=SEEN_ELSEWHERE))
    return render(request, "notices/list.html", context)


@require_POST
@login_required
def acknowledge(request: PlayerRequest, notice_id: int) -> HttpResponse:
    notices.mark_seen(request.user.notices.filter(pk=notice_id))
    if is_partial(request):
        return render(request, "notices/_unacknowledged.html")
    return go_back(request)


@login_not_required
@csrf_exempt  # mail programs post here directly, and the signed address is the proof
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only a post unsubscribes, because virus scanners follow every link."""
    if not (player := mailing.subscriber(token)):
        raise Http404
    if request.method == "POST":
        mailing.unsubscribe(player)
    return render(request, "notices/unsubscribe.html", {"done": player.mailing == Mailing.NEVER})
