from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from games.moderation import views
from games.moderation.admin.club import club_view

own_password = RedirectView.as_view(pattern_name="account_change_password")

urlpatterns = [
    path("report/<str:name>/", views.report, name="report"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("notices/from-moderators/", views.from_moderators, name="from_moderators"),
    # In place of Django's own form, which puts no limit on guesses at the current password.
    path("admin/password_change/", admin.site.admin_view(own_password)),
    path("admin/club/<slug:slug>/", admin.site.admin_view(club_view), name="club_measure"),
]
