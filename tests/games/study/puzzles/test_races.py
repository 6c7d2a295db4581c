from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.study.puzzles.models import Attempt, Puzzle, Puzzler
from tests.games.study.puzzles.moves import fail

pytestmark = pytest.mark.django_db(transaction=True)


def test_tabs_at_once_get_one_daily_puzzle_and_are_rated_once_a_player(as_, maple, iris):
    tabs, together = [as_(player) for player in (maple, iris) * 2], Barrier(4, timeout=30)

    def miss(tab):
        try:
            together.wait()
            puzzle = Puzzle.objects.get(pk=tab.get("/learn/puzzles/daily/").url.split("/")[-2])
            together.wait()
            fail(tab, puzzle)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(miss, tabs))
    assert Puzzle.objects.get(day__isnull=False).attempts == Attempt.objects.count() == 2
    assert [puzzler.attempts for puzzler in Puzzler.objects.all()] == [1, 1]
