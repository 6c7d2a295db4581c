from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.ladder import elo, paging
from games.ladder.ladders import DEFAULT_LADDER, LADDERS
from games.ladder.models import Rating
from games.ladder.standings import CENSUS_MINUTES, EXACT_RANKS, ranked, standings
from games.rules.registry import GAMES


def ladder(request: HttpRequest, slug: str = DEFAULT_LADDER.slug) -> HttpResponse:
    if not (shown := LADDERS.get(slug)):
        raise Http404
    search = request.GET.get("q", "").replace("\0", "").strip()[:40]
    listed = standings(shown)
    page = _page(request, listed.filter(player__username__begins=search) if search else listed)
    own = list(listed.filter(player=request.user.pk)) if request.user.pk else []
    rows = ranked(shown, page.rows + own)
    context = {
        "ladder": shown,
        "ladders": LADDERS.values(),
        "page": page,
        "standings": rows[: len(page.rows)],
        "search": search,
        "own": own and rows[-1],
        "own_mark": own and paging.mark_of(own[0]),
        "from_census": not all(row.is_exact for row in rows),
        "exact_ranks": EXACT_RANKS,
        "census_minutes": CENSUS_MINUTES,
        "bots": reversed(GAMES[shown.game].bots),
        "start": elo.START,
        "provisional_matches": elo.PROVISIONAL_MATCHES,
    }
    return render(request, "ladder/ladder.html", context)


def _page(request: HttpRequest, ratings: QuerySet[Rating]) -> paging.Page:
    if mark := paging.read_mark(request.GET.get("after", "")):
        return paging.after(ratings, mark)
    if mark := paging.read_mark(request.GET.get("before", "")):
        return paging.before(ratings, mark)
    if mark := paging.read_mark(request.GET.get("around", "")):
        return paging.around(ratings, mark)
    return paging.first(ratings)
