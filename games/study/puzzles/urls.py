from django.urls import path

from games.study.puzzles import views

urlpatterns = [
    path("", views.next_puzzle, name="puzzles"),
    path("daily/", views.daily_puzzle, name="daily_puzzle"),
    path("<int:puzzle_id>/", views.puzzle_page, name="puzzle"),
]
