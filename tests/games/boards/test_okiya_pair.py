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
            "Win with at least 5 tiles left to take the match, or with 3 to draw it.",
            "You take the match unless iris wins with at least 3 tiles left. Exactly 3 draws it.",
            "iris must win with at least 5 tiles left to take the match, or with 3 to draw it.",
        ),
        (
            f"{BEST_PLAY} {opening(BEST_PLAY, 11)}",
            "Win with 3 tiles left to draw the match. Otherwise maple takes it.",
            "You take the match unless iris wins with 3 tiles left, which draws it.",
            "iris must win with 3 tiles left to draw the match.",
        ),
        (
            f"{OPENER_LINE} {opening(BEST_PLAY, 7)}",
            "Too few tiles are left for you to catch up, even if you win this game.",
            "iris can no longer catch up. Finish this game, and the match is yours.",
            "iris can no longer catch up. maple has only to finish this game.",
        ),
        (
            ANSWERER_SQUARE,
            "You take the match unless maple wins with 8 tiles left, which draws it.",
            "Win with 8 tiles left to draw the match. Otherwise iris takes it.",
            "maple must win with 8 tiles left to draw the match.",
        ),
        (FULL_BOARD, *["Game 1 was drawn, so whoever wins this game takes the match."] * 3),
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
        (FULL_BOARD, BEST_PLAY, ["loss", "win"], "iris won one game, and the other was drawn."),
        (FULL_BOARD, FULL_BOARD, ["draw", "draw"], "Both games were drawn."),
    ],
)
def test_the_result_explains_itself(maple, iris, first, second, results, verdict):
    match = factories.match(maple, iris, f"{first} {second}", format="pair")
    assert [seat.result for seat in match.seats] == results
    assert goals(match, None)[0].endswith(verdict)
    headline = {"win": "You win", "loss": "iris wins", "draw": "The match is drawn"}[results[0]]
    assert Display(match, maple.pk).board.headline.removesuffix(" the match") == headline
    assert "match" in Display(match, None).board.headline


def test_the_pause_says_what_comes_next(maple, iris, time):
    match = factories.match(maple, iris, OPENER_LINE, format="pair")
    assert goals(match, maple)[1] == (
        "That win left 9 tiles. Next is the same garden in disguise, and iris opens."
    )


def test_a_resigned_pair_has_a_goal_only_at_its_earlier_steps(maple, iris):
    match = factories.match(maple, iris, f"{BEST_PLAY} c4", format="pair")
    match = services.resign(match_id=match.pk, player_id=maple.pk)
    assert [seat.result for seat in match.seats] == ["loss", "win"]
    assert goals(match, iris) == [""]
    assert goals(match, iris, 14)[0].startswith("iris must win with at least 5 tiles left")
    assert goals(match, iris, 3)[0].startswith("Each player opens this garden once.")


def test_other_formats_have_no_goal(maple, iris):
    assert goals(factories.match(maple, iris, OPENER_LINE, format="sets"), maple) == []
