from django.urls import path

from games.lobby import services
from games.lobby.views import challenges, queues

urlpatterns = [
    path("lobby/", queues.lobby, name="lobby"),
    path("pairing/<int:search_id>/", queues.search, name="search"),
    path("pairing/<int:search_id>/leave/", queues.leave, name="leave_search"),
    path("pairing/<int:search_id>/bot/", queues.take_bot, name="search_bot"),
    path("pairing/<slug:preset>/", queues.join, name="join_search"),
    path("play/", challenges.new_match, name="new_match"),
    path("play/names/", challenges.names, name="names"),
    path("challenges/<slug:code>/", challenges.challenge, name="challenge"),
    *(
        path(f"challenges/<slug:code>/{name}/", challenges.answer, {"service": service}, name)
        for name, service in [
            ("accept", services.accept),
            ("decline", services.decline),
            ("cancel", services.cancel),
        ]
    ),
    path("matches/<int:match_id>/rematch/", challenges.rematch, name="rematch"),
]
