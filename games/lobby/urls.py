from django.urls import path

from games.lobby import services
from games.lobby.views import challenges, lobby, searches

urlpatterns = [
    path("lobby/", lobby.lobby, name="lobby"),
    path("pairing/<int:search_id>/", searches.search, name="search"),
    path("pairing/<int:search_id>/leave/", searches.leave, name="leave_search"),
    path("pairing/<int:search_id>/bot/", searches.take_bot, name="search_bot"),
    path("pairing/<int:search_id>/answer/", searches.invitation, name="search_invitation"),
    path("pairing/stop/", searches.stop, name="stop_searching"),
    path("pairing/alerts/", searches.choose_alerts, name="search_alerts"),
    path("pairing/<slug:preset>/", searches.join, name="join_search"),
    path("play/", challenges.new_match, name="new_match"),
    path("play/names/", challenges.names, name="names"),
    path("challenges/<slug:code>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:code>/start/", challenges.start, name="start_table"),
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
