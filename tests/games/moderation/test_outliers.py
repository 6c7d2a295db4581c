from functools import cache

import pytest

from games.matches import services as matches
from games.rules.okiya.review import MANY_GAMES, review
from games.study.review import accuracy, personal, services
from games.study.review.models import Outlier
from games.study.review.tasks import sweep_reviews
from tests import factories

LIST = "/admin/review/outlier/"


@pytest.fixture
def open_with(maple, iris, monkeypatch):
    """Maple opens some short games. Only d2 wins, and nobody could calculate that."""
    monkeypatch.setattr(services, "review", cache(review))

    def play(moves, times=1, **options):
        for _ in range(times):
            match = factories.match(maple, iris, moves, **options)
            matches.resign(match_id=match.pk, player_id=iris.pk)
            sweep_reviews()
        return match

    return play


def test_many_perfect_rated_games_are_listed_as_evidence(open_with, maple, moderator, admin, as_):
    open_with("d2 a2", MANY_GAMES - 1)
    casual = open_with("d2 a2", rated=False)
    assert not Outlier.objects.exists()
    rated = open_with("d2 a2")
    assert Outlier.objects.get().player == maple

    assert "20 / 20" in moderator.get(LIST).text
    french = moderator.get(LIST, headers={"Accept-Language": "fr"}).text
    assert "<h1>Joueurs à la précision suspecte</h1>" in french
    assert f">{Outlier.objects.get().expected:.1f}<".replace(".", ",") in french
    evidence = moderator.get(f"{LIST}{maple.pk}/change/").text
    assert f'"{rated.get_absolute_url()}"' in evidence
    assert f'"{casual.get_absolute_url()}"' not in evidence
    assert moderator.post(f"{LIST}{maple.pk}/delete/", {"post": "yes"}).status_code == 403
    assert as_(maple).get(LIST).status_code == 302
    assert as_(maple).get("/accounts/").status_code == 200  # nothing has happened to them

    maple.is_staff = True
    maple.save()
    assert "20 / 20" not in moderator.get(LIST).text
    assert "20 / 20" in admin.get(LIST).text

    personal.erase(maple)
    assert not Outlier.objects.exists()


def test_only_the_latest_matches_are_weighed(open_with, monkeypatch):
    monkeypatch.setattr(accuracy, "MATCHES_WEIGHED", 4)
    monkeypatch.setattr("games.rules.okiya.review.MANY_GAMES", 4)
    open_with("c4 b3", 4)
    open_with("d2 a2", 4)
    assert Outlier.objects.exists()
    open_with("c4 b3", 2)
    assert not Outlier.objects.exists()
