from django.contrib import admin
from django.urls import path

from games.moderation import views
from games.moderation.admin.club import club_view

urlpatterns = [
    path("report/<str:name>/", views.report, name="report"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("admin/club/<slug:slug>/", admin.site.admin_view(club_view), name="club_measure"),
]
