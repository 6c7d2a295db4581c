from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.ladder import elo
from games.ladder.ladders import DEFAULT_LADDER, LADDERS
from games.ladder.standings import ranked, rows_above, standing_of, standings
from games.rules.registry import GAMES

PAGE_SIZE = 25


def ladder(request: HttpRequest, slug: str = DEFAULT_LADDER.slug) -> HttpResponse:
    if not (shown := LADDERS.get(slug)):
        raise Http404
    search = request.GET.get("q", "").replace("\0", "").strip()[:40]
    ratings = standings(shown)
    if search:
        ratings = ratings.filter(player__username__icontains=search)
    page = Paginator(ratings, PAGE_SIZE).get_page(request.GET.get("page"))
    own = standing_of(shown, request.user.pk)
    context = {
        "ladder": shown,
        "ladders": LADDERS.values(),
        "page": page,
        "standings": ranked(shown, page),
        "search": search,
        "own": own,
        "own_page": own and rows_above(shown, own.rating) // PAGE_SIZE + 1,
        "bots": reversed(GAMES[shown.game].bots),
        "start": elo.START,
        "provisional_matches": elo.PROVISIONAL_MATCHES,
    }
    return render(request, "ladder/ladder.html", context)
