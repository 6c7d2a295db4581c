from django.urls import path

from games.pages import views

urlpatterns = [
    path("", views.home, name="home"),
    path("inbox/", views.inbox, name="inbox"),
    path("players/<str:name>/", views.profile, name="profile"),
]
