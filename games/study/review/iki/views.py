from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.requests import is_partial
from games.matches.models import Match
from games.matches.views.shortcuts import match_or_404
from games.rules.iki.game import Iki
from games.study.review.iki import services
from games.study.review.iki.page import Page
from games.study.review.models import Review
from okiya_site.common.rate_limits import network_asking
from okiya_site.common.refusals import Refusal

BODY = "study/review/iki/_body.html"


@require_safe
@never_cache
def review(request: HttpRequest, match_id: int) -> HttpResponse:
    """One seat's review: `?seat=N`, or else the viewer's own. A waiting page polls this."""
    if is_partial(request) and Review.objects.filter(match=match_id, is_waiting=True).exists():
        return HttpResponse(status=204)
    match = _match_or_404(match_id)
    if reason := services.why_no_review(match):
        messages.info(request, reason)
        return redirect(match)
    template = BODY if is_partial(request) else "study/review/iki/review.html"
    return render(request, template, {"page": _page(request, match)})


@require_POST
def ask(request: HttpRequest, match_id: int) -> HttpResponse:
    """The page posts this as it loads, so that a crawler sets no worker going."""
    match, refusal = _match_or_404(match_id), ""
    try:
        services.ask(match, request.user.pk or network_asking(request))
    except Refusal as refused:
        refusal = str(refused)
    if is_partial(request):
        return render(request, BODY, {"page": _page(request, match), "refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    return redirect(reverse("iki_review", args=[match.pk], query=request.GET))


def _match_or_404(match_id: int) -> Match:
    match = match_or_404(match_id)
    if match.game != Iki.slug:
        raise Http404
    return match


def _page(request: HttpRequest, match: Match) -> Page:
    seats = {str(seat.number): seat for seat in match.seats}
    return Page(match, request.user.pk, seats.get(request.GET.get("seat", "")))
