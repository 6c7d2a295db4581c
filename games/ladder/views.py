from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import names
from accounts.models import User
from games.ladder import early_losses, elo, paging
from games.ladder.ladders import DEFAULT_LADDER, LADDERS
from games.ladder.models import OPPONENTS_TO_ESTABLISH, Rating
from games.ladder.standings import CENSUS_MINUTES, EXACT_RANKS, ranked, standings
from games.rules.game import GAMES


def ladder(request: HttpRequest, slug: str = DEFAULT_LADDER.slug) -> HttpResponse:
    if not (shown := LADDERS.get(slug)):
        raise Http404
    search = names.clean(request.GET.get("q", "").replace("\0", ""))[:40]
    listed = standings(shown)
    named = User.objects.named(request.GET["player"]).first() if "player" in request.GET else None
    sought = listed.filter(player=named).first() if named else None
    matching = listed.filter(player__username__begins=search) if search else listed
    page = _page(request, matching, sought)
    own = list(listed.filter(player=request.user.pk)) if request.user.pk else []
    rows = ranked(shown, page.rows + own)
    context = {
        "ladder": shown,
        "ladders": LADDERS.values(),
        "page": page,
        "standings": [row for row in rows if row.rating in page.rows],
        "search": search,
        "own": next((row for row in rows if row.rating in own), None),
        "named": named,
        "sought": sought,
        "from_census": not all(row.is_exact for row in rows),
        "exact_ranks": EXACT_RANKS,
        "census_minutes": CENSUS_MINUTES,
        "bots": reversed(GAMES[shown.game].bots),
        "start": elo.START,
        "provisional_matches": elo.PROVISIONAL_MATCHES,
        "bots_lift_to": elo.BOTS_LIFT_TO,
        "opponents": OPPONENTS_TO_ESTABLISH,
        "early_losses": early_losses.COUNTED,
    }
    return render(request, "ladder/ladder.html", context)


def _page(request: HttpRequest, ratings: QuerySet[Rating], sought: Rating | None) -> paging.Page:
    if sought:
        return paging.around(ratings, (sought.depth, sought.pk))
    if mark := paging.read_mark(request.GET.get("after", "")):
        return paging.after(ratings, mark)
    if mark := paging.read_mark(request.GET.get("before", "")):
        return paging.before(ratings, mark)
    if mark := paging.read_mark(request.GET.get("around", "")):
        return paging.around(ratings, mark)
    return paging.first(ratings)
