from django.urls import path

from games.study.review import views

urlpatterns = [path("<int:match_id>/", views.arrival, name="review_arrival")]
