from django.urls import include, path

urlpatterns = [
    path("analysis/", include("games.study.analysis.urls")),
    path("lesson/", include("games.study.lesson.urls")),
    path("puzzles/", include("games.study.puzzles.urls")),
    path("quiz/", include("games.study.quiz.urls")),
    path("review/", include("games.study.review.urls")),
]
