from django.urls import path

from games.matches.converters import MATCH_ID
from games.study.review import views
from games.study.review.iki import views as iki

urlpatterns = [
    path("<int:match_id>/", views.arrival, name="review_arrival"),
    path(f"iki/{MATCH_ID}/", iki.review, name="iki_review"),
    path(f"iki/{MATCH_ID}/ask/", iki.ask, name="ask_iki_review"),
]
