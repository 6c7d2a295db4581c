from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from games.boards.tabs import rules_tabs
from games.matches.models import Match, Status
from games.rules.okiya.game import Okiya
from games.study.puzzles.standings import standing_of


def learn(request: HttpRequest) -> HttpResponse:
    finished = Match.objects.of(request.user.pk).filter(game=Okiya.slug, status=Status.FINISHED)
    context = {
        "last_match": finished.last(),
        "puzzles": isinstance(request.user, User) and standing_of(request.user),
        "tabs": rules_tabs(),
    }
    return render(request, "study/learn.html", context)
