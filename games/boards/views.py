from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.iki.deck import Season
from games.rules.iki.game import Iki
from games.rules.registry import DEFAULT_GAME, GAMES


def rules(request: HttpRequest, game: str = DEFAULT_GAME) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, f"boards/{game}/rules.html", {"game": GAMES[game]})


def iki_cards(request: HttpRequest) -> HttpResponse:
    seasons = [(season, Iki.deck.of_season(season)) for season in (None, *Season)]
    return render(request, "boards/iki/cards.html", {"deck": Iki.deck, "seasons": seasons})
