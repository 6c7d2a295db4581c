from django.contrib.auth.decorators import login_not_required
from django.urls import path

from accounts import social
from games.lobby import services as lobby
from games.matches.converters import MATCH_ID
from games.pages import app, directory, notices, relations, short_of_time, views

urlpatterns = [
    path("", views.home, name="home"),
    path("manifest.webmanifest", login_not_required(app.manifest), name="manifest"),
    path("service-worker.js", login_not_required(app.service_worker), name="service_worker"),
    path("offline/", login_not_required(app.offline), name="offline"),
    path("inbox/", views.inbox, name="inbox"),
    path("matches/your-turn/", views.running_matches, name="your_turn"),
    path("matches/their-turn/", views.running_matches, {"theirs": True}, name="their_turn"),
    path("matches/short-of-time/", short_of_time.listing, name="short_of_time"),
    path(f"matches/{MATCH_ID}/row/", views.live_row, name="live_row"),
    path("members/", directory.listing, name="directory"),
    path("notices/", notices.listing, name="notices"),
    path("notices/<int:notice_id>/seen/", notices.acknowledge, name="acknowledge"),
    path("notices/unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
    path("players/<str:name>/", views.profile, name="profile"),
    *(
        path(f"players/<str:name>/{name}/", relations.relate, {"service": service}, name)
        for name, service in [
            ("follow", social.follow),
            ("unfollow", social.unfollow),
            ("block", lobby.block),
            ("unblock", social.unblock),
        ]
    ),
]
