from django.urls import path

from games.boards import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("rules/iki/cards/", views.iki_cards, name="iki_cards"),
]
