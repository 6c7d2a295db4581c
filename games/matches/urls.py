from django.urls import path

from games.matches import talk, views
from games.matches.converters import MATCH_ID

urlpatterns = [
    path("next/", views.next_waiting, name="next_match"),
    path(f"{MATCH_ID}/", views.match, name="match"),
    path(f"{MATCH_ID}/act/", views.act, name="match_act"),
    path(f"{MATCH_ID}/poll/", views.poll, name="match_poll"),
    path(f"{MATCH_ID}/seen/", views.seen, name="match_seen"),
    path(f"{MATCH_ID}/chat/", talk.lines, name="match_chat"),
    path(f"{MATCH_ID}/note/", talk.note, name="match_note"),
]
