from django.urls import path

from games.study.analysis import views

urlpatterns = [
    path("", views.analysis, name="analysis"),
    path("garden/", views.lay_out, name="lay_out"),
]
