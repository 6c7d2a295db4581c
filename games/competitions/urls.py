from django.urls import path

from games.competitions import services, views

ONE = "<int:competition_id>/"

urlpatterns = [
    path("", views.competitions, name="competitions"),
    path("new/", views.new, name="new_competition"),
    path("new/<slug:slug>/", views.ready_season, name="ready_season"),
    path("winners/", views.winners, name="winners"),
    path(ONE, views.competition, name="competition"),
    path(f"{ONE}next/", views.next_match, name="competition_next"),
    path(f"{ONE}projector/", views.projector, name="projector"),
    path(f"{ONE}standings.csv", views.standings_file, name="standings_file"),
    path(f"{ONE}calendar.ics", views.calendar_file, name="calendar_file"),
    path(f"{ONE}join/", views.join, name="join_competition"),
    path(f"{ONE}leave/", views.leave, name="leave_competition"),
    path(f"{ONE}away/", views.away, name="competition_away"),
    path(f"{ONE}start/", views.organise, {"service": services.start}, "start_competition"),
    path(f"{ONE}cancel/", views.organise, {"service": services.cancel}, "cancel_competition"),
]
