from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.models import Match
from games.study.review.models import Review


@require_safe
@never_cache
def arrival(request: HttpRequest, match_id: int) -> HttpResponse:
    """A replay asks until its review is ready, and is then sent to fetch itself again."""
    match = get_object_or_404(Match.objects.only("status"), pk=match_id)
    if match.is_playing or Review.objects.filter(match=match, is_waiting=True).exists():
        return HttpResponse(status=204)
    return redirect(f"{match.get_absolute_url()}?{request.GET.urlencode()}")
