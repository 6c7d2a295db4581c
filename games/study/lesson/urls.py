from django.urls import path

from games.study.lesson import views

urlpatterns = [path("", views.lesson, name="lesson")]
