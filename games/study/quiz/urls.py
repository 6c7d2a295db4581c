from django.urls import path

from games.study.quiz import views

urlpatterns = [
    path("", views.quiz, name="quiz"),
    path("rounds/", views.start, name="quiz_start"),
    path("rounds/<int:pk>/", views.play, name="quiz_round"),
]
