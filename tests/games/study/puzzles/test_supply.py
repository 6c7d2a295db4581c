from random import Random

import pytest

from games.study.puzzles import choosing, logbooks, starter, supply
from games.study.puzzles.models import Attempt, Puzzle, Puzzler
from tests.games.study.puzzles.moves import fail, opened


def test_a_fresh_install_needs_no_search(db, django_assert_num_queries):
    starter.load("default")
    assert Puzzle.objects.count() == len(starter.rows()) > logbooks.REMEMBERED
    with django_assert_num_queries(2):
        supply.refill()


@pytest.mark.parametrize(("rating", "low", "high"), [(100, 700, 1000), (3000, 2100, 2400)])
def test_a_player_who_runs_short_is_resupplied(as_, maple, rating, low, high):
    Puzzler.objects.create(player=maple, rating=rating)
    fail(as_(maple), opened(as_(maple)))
    near = choosing.unplayed_by(maple.pk).filter(rating__range=(low, high))
    Attempt.objects.bulk_create(Attempt(player=maple, puzzle=p, result="failed") for p in near[:99])
    chance = Random(2)
    for _ in range(10):
        supply.refill(chance)
    assert near.count() >= supply.ENOUGH
    assert not Puzzler.objects.get().may_run_short


def test_an_empty_shelf_says_so_and_is_refilled(client, db):
    Puzzle.objects.all().delete()
    for address in "/learn/puzzles/", "/learn/puzzles/daily/":
        assert "New ones are being made" in client.get(address).text
    supply.refill(Random(3))
    assert abs(opened(client).rating - 1500) <= supply.NEAR
