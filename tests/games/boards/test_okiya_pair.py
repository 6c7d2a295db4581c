import re

import pytest

from games.matches import services
from games.matches.rendering import Display
from tests import factories
from tests.factories import ANSWERER_SQUARE, BEST_PLAY, FULL_BOARD, OPENER_LINE


def goals(match, viewer, step=None):
    html = Display(match, viewer and viewer.pk, step).render()
    return re.findall(r'<p class="goal">(.*?)</p>', html)


def opening(moves, count):
    return " ".join(moves.split()[:count])


@pytest.mark.parametrize(
    ("moves", "to_iris", "to_maple", "to_spectators"),
    [
        (
            BEST_PLAY,
            "To win the match, win with at least 5 tiles left. With 3, it is a draw.",
            "You win the match unless iris wins with at least 3 tiles left. "
            "With exactly 3, it is a draw.",
            "iris must win with at least 5 tiles left to win the match. With 3, it is a draw.",
        ),
        (
            f"{BEST_PLAY} {opening(BEST_PLAY, 11)}",
            "Win with 3 tiles left to draw the match. Otherwise maple wins it.",
            "You win the match unless iris wins with 3 tiles left, for a draw.",
            "iris must win with 3 tiles left to draw the match.",
        ),
        (
            f"{OPENER_LINE} {opening(BEST_PLAY, 7)}",
            "Too few tiles are left for you to catch up, even if you win this game.",
            "iris can no longer catch up. Finish this game, and the match is yours.",
            "iris can no longer catch up. maple only needs to finish this game.",
        ),
        (
            ANSWERER_SQUARE,
            "You win the match unless maple wins with 8 tiles left, for a draw.",
            "Win with 8 tiles left to draw the match. Otherwise iris wins it.",
            "maple must win with 8 tiles left to draw the match.",
        ),
        (FULL_BOARD, *["Game 1 was a draw, so whoever wins this game wins the match."] * 3),
    ],
)
def test_each_is_told_what_the_second_game_must_achieve(
    maple, iris, moves, to_iris, to_maple, to_spectators
):
    match = factories.match(maple, iris, moves, format="pair")
    told = [goals(match, viewer)[0] for viewer in (iris, maple, None)]
    assert told == [to_iris, to_maple, to_spectators]


@pytest.mark.parametrize(
    ("first", "second", "results", "verdict"),
    [
        (BEST_PLAY, OPENER_LINE, ["loss", "win"], "but iris left more tiles: 9 to 3."),
        (OPENER_LINE, BEST_PLAY, ["win", "loss"], "but maple left more tiles: 9 to 3."),
        (BEST_PLAY, BEST_PLAY, ["draw", "draw"], "a game each, and both wins left 3 tiles."),
        (BEST_PLAY, ANSWERER_SQUARE, ["win", "loss"], "maple won both games."),
        (FULL_BOARD, BEST_PLAY, ["loss", "win"], "iris won one game, and the other was a draw."),
        (FULL_BOARD, FULL_BOARD, ["draw", "draw"], "Both games were draws."),
    ],
)
def test_the_result_explains_itself(maple, iris, first, second, results, verdict):
    match = factories.match(maple, iris, f"{first} {second}", format="pair")
    assert [seat.result for seat in match.seats] == results
    assert goals(match, None)[0].endswith(verdict)
    headline = {"win": "You win", "loss": "iris wins", "draw": "The match is a draw"}[results[0]]
    assert Display(match, maple.pk).board.headline.removesuffix(" the match") == headline
    assert "match" in Display(match, None).board.headline


def test_the_pause_says_what_comes_next(maple, iris, time):
    match = factories.match(maple, iris, OPENER_LINE, format="pair")
    assert goals(match, maple)[1] == (
        "That win left 9 tiles. Game 2 has the same layout, but looks new. iris goes first."
    )


def test_a_resigned_pair_has_a_goal_only_at_its_earlier_steps(maple, iris):
    match = factories.match(maple, iris, f"{BEST_PLAY} c4", format="pair")
    match = services.resign(match_id=match.pk, player_id=maple.pk)
    assert [seat.result for seat in match.seats] == ["loss", "win"]
    assert goals(match, iris) == [""]
    assert goals(match, iris, 14)[0].startswith("iris must win with at least 5 tiles left")
    assert goals(match, iris, 3)[0].startswith("Each player goes first once.")


def test_other_formats_have_no_goal(maple, iris):
    assert goals(factories.match(maple, iris, OPENER_LINE, format="sets"), maple) == []
