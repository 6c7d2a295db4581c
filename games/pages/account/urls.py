from django.urls import path

from games.pages.account import views

urlpatterns = [
    path("preference/", views.set_preference, name="set_preference"),
]
