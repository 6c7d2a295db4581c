from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.boards import thumbnails
from games.boards.iki.record import WholeYear
from games.boards.registry import entry_of
from games.boards.tabs import rules_address, rules_tabs
from games.matches.rendering import Display
from games.matches.views.shortcuts import match_or_404
from games.rules.game import GAMES, default_game
from games.rules.iki.deck import Season
from games.rules.iki.game import Iki
from okiya_site.common.pictures import cache_if_named


def rules(request: HttpRequest, game: str = default_game()) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context = {"game": GAMES[game], "tabs": rules_tabs(), "tab": rules_address(game)}
    return render(request, entry_of(game).rules_page, context)


def iki_cards(request: HttpRequest) -> HttpResponse:
    seasons = [(season, Iki.deck.of_season(season)) for season in (None, *Season)]
    context = {
        "deck": Iki.deck,
        "seasons": seasons,
        "tabs": rules_tabs(),
        "tab": reverse("iki_cards"),
    }
    return render(request, "boards/iki/cards.html", context)


@require_safe
@never_cache
def iki_log(request: HttpRequest, match_id: int) -> HttpResponse:
    """The whole year's log. The board has only the latest months, to keep its frames small."""
    match = match_or_404(match_id)
    if match.game != Iki.slug:
        raise Http404
    display = Display(match, request.user.pk)
    context = {"display": display, "year": WholeYear.of(display)}
    return render(request, "boards/iki/log.html", context)


@require_safe
def thumbnail(request: HttpRequest, match_id: int) -> HttpResponse:
    """The board as it stands. It may be kept only at the address that names this very picture."""
    shown = thumbnails.of_match(match_or_404(match_id))
    response = HttpResponse(shown.svg(), content_type="image/svg+xml")
    return cache_if_named(request, response, shown.fingerprint, timedelta(days=30))
