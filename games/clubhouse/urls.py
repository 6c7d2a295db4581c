from django.contrib import admin
from django.urls import path

from games.clubhouse import views
from games.clubhouse.admin import setup, writing

for_staff = admin.site.admin_view

urlpatterns = [
    path("logo/<slug:name>.png", views.logo, name="logo"),
    path("pages/<slug:slug>/", views.page, name="club_page"),
    path("news/", views.news, name="news"),
    path("news/<int:article_id>/", views.article, name="article"),
    path("messages/<int:announcement_id>/", views.announcement, name="announcement"),
    path("admin/markdown/", for_staff(writing.preview), name="markdown_preview"),
    path("admin/setup/logo/", for_staff(setup.change_logo), name="change_logo"),
    path("admin/setup/logo/remove/", for_staff(setup.remove_logo), name="remove_logo"),
    path("admin/setup/test-mail/", for_staff(setup.send_test_mail), name="test_mail"),
    path("admin/setup/checklist/", for_staff(setup.show_checklist), name="show_checklist"),
]
