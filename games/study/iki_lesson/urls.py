from django.urls import path

from games.study.iki_lesson import views

urlpatterns = [path("", views.lesson, name="iki_lesson")]
