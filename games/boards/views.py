from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.registry import DEFAULT_GAME, GAMES


def rules(request: HttpRequest, game: str = DEFAULT_GAME) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, f"boards/{game}/rules.html", {"game": GAMES[game]})
