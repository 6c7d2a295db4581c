from django.urls import path

from games.boards import views
from games.matches.converters import MATCH_ID

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("rules/iki/cards/", views.iki_cards, name="iki_cards"),
    path(f"matches/{MATCH_ID}/log/", views.iki_log, name="iki_log"),
    path(f"matches/{MATCH_ID}/board.svg", views.thumbnail, name="thumbnail"),
]
