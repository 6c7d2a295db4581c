from django.urls import path

from games.pages.account import views

urlpatterns = [
    path("", views.account, name="account"),
    path("preference/", views.set_preference, name="set_preference"),
    path("vacation/start/", views.start_vacation, name="start_vacation"),
    path("vacation/end/", views.end_vacation, name="end_vacation"),
    path("data/", views.download_data, name="download_data"),
]
