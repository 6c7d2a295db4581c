from django.urls import path

from games.matches import talk, views

urlpatterns = [
    path("next/", views.next_waiting, name="next_match"),
    path("<int:match_id>/", views.match, name="match"),
    path("<int:match_id>/act/", views.act, name="match_act"),
    path("<int:match_id>/poll/", views.poll, name="match_poll"),
    path("<int:match_id>/chat/", talk.lines, name="match_chat"),
    path("<int:match_id>/note/", talk.note, name="match_note"),
]
