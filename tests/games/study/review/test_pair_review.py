import re

import pytest

from games.rules.okiya.position import Position
from games.rules.okiya.review import GameReview, review
from games.study.review.models import Performance, Review
from games.study.review.tasks import sweep_reviews
from tests import factories
from tests.factories import BEST_PLAY, DEAL, FULL_BOARD, OPENER_LINE


@pytest.fixture
def reviewed(client, maple, iris):
    """Maple opens the first game and iris the second. It gives the page at any step."""

    def play(first, second):
        match = factories.match(maple, iris, f"{first} {second}", format="pair")
        sweep_reviews()
        return lambda step: client.get(match.get_absolute_url(), {"step": step}).text

    return play


def test_the_first_game_lists_the_tiles_that_were_given_away(reviewed):
    page = reviewed(OPENER_LINE, BEST_PLAY)
    assert re.findall(r'id="slip-(\d+)"', page(0)) == ["6"]
    assert "Move 6: by taking c2, iris could have lost with 8 fewer tiles left." in page(0)
    assert "slip-" not in page(8)


def test_a_single_game_does_not(client, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    sweep_reviews()
    assert "slip-" not in client.get(match.get_absolute_url()).text


def test_the_second_game_is_judged_by_the_match(reviewed):
    page = reviewed(BEST_PLAY, OPENER_LINE)
    assert "With perfect play from here, the match is a draw." in page(14)
    # In a single game the second move is the mistake, and the sixth is none.
    assert re.findall(r'id="mistake-(\d+)"', page(14)) == ["15", "20"]
    assert "iris threw away a drawn match with c4" in page(15)
    assert "Playing d2 instead draws the match." in page(15)
    losing_too_soon = page(20)
    for sentence in (
        "maple threw away a won match with a3",
        "Now iris can win the match with c2.",
        "With perfect play, iris then wins this game with 1 tile left.",
    ):
        assert sentence in losing_too_soon


def test_a_second_game_that_could_not_save_the_match_says_so(reviewed):
    page = reviewed(OPENER_LINE, BEST_PLAY)(8)
    assert "The match was lost for iris after game 1" in page
    assert "With perfect play from here, maple wins the match." in page
    assert "try-again" not in page


def test_copying_the_first_game_is_accurate_but_shows_no_insight(reviewed, maple, iris):
    reviewed(BEST_PLAY, BEST_PLAY)
    original, copy = (Performance.objects.get(player=player) for player in (maple, iris))
    assert original.deep_sound > 0
    assert (copy.deep, copy.sound) == (0, copy.choices)
    assert copy.choices > 0


def test_a_second_game_that_goes_its_own_way_is_weighed(reviewed):
    reviewed(FULL_BOARD, BEST_PLAY)
    second = GameReview.load(Review.objects.get().games[1])
    alone = review(Position.parse(f"{DEAL} {BEST_PLAY}"))
    assert second.tally(0).deep == alone.tally(0).deep - 1 > 0  # only the deal itself was familiar
