from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.matches.models import Match, Status
from games.rules.okiya.game import Okiya


def learn(request: HttpRequest) -> HttpResponse:
    finished = Match.objects.of(request.user.pk).filter(game=Okiya.slug, status=Status.FINISHED)
    return render(request, "study/learn.html", {"last_match": finished.last()})
