from django.urls import include, path

from games.study import views
from games.study.practice import views as practice

urlpatterns = [
    path("", views.learn, name="learn"),
    path("play-on/", practice.play_on, name="play_on"),
    path("hint/<int:match_id>/", practice.hint, name="hint"),
    path("analysis/", include("games.study.analysis.urls")),
    path("iki/", include("games.study.iki_lesson.urls")),
    path("lesson/", include("games.study.lesson.urls")),
    path("puzzles/", include("games.study.puzzles.urls")),
    path("quiz/", include("games.study.quiz.urls")),
    path("review/", include("games.study.review.urls")),
]
