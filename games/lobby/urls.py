from django.urls import path

from games.lobby import services, views

urlpatterns = [
    path("lobby/", views.lobby, name="lobby"),
    path("play/", views.new_match, name="new_match"),
    path("play/names/", views.names, name="names"),
    path("challenges/<slug:code>/", views.challenge, name="challenge"),
    path("challenges/<slug:code>/accept/", views.answer, {"service": services.accept}, "accept"),
    path("challenges/<slug:code>/decline/", views.answer, {"service": services.decline}, "decline"),
    path("challenges/<slug:code>/cancel/", views.answer, {"service": services.cancel}, "cancel"),
    path("matches/<int:match_id>/rematch/", views.rematch, name="rematch"),
]
