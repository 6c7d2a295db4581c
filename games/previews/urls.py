from django.urls import path

from games.competitions.models import Competition
from games.lobby.models import Challenge
from games.matches.models import Match
from games.previews.views import picture
from games.study.puzzles.models import Puzzle

urlpatterns = [
    path("site.png", picture, name="site_preview"),
    path("invitation.png", picture, {"subject": "invitation"}, "joining_preview"),
    path("challenges/<slug:pk>.png", picture, {"model": Challenge}, "challenge_preview"),
    path("matches/<int:pk>.png", picture, {"model": Match}, "match_preview"),
    path("puzzles/<int:pk>.png", picture, {"model": Puzzle}, "puzzle_preview"),
    path("competitions/<int:pk>.png", picture, {"model": Competition}, "competition_preview"),
]
