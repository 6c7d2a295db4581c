import re

import pytest

from games.matches.clocks import BETWEEN_GAMES
from games.matches.rendering import Display
from tests import factories
from tests.factories import ANSWERER_BLOCK, ANSWERER_SQUARE, FULL_BOARD, OPENER_LINE, SLOW


def marked(html, mark):
    return " ".join(re.findall(rf'id="(\w\d)" class="plot [^"]*{mark}', html))


def test_it_marks_the_last_move_and_what_may_be_taken(maple, iris):
    html = Display(factories.match(maple, iris, "d2"), iris.pk).render()
    assert (marked(html, "last"), marked(html, "legal")) == ("d2", "c1 a2 b3 d3 b4 d4")
    assert "Take a tile with a maple or the rain." in html
    assert "maple took the maple in the rain at d2." in html


@pytest.mark.parametrize(
    ("moves", "full_board", "sentence", "lit"),
    [
        (OPENER_LINE, "draw", "maple made a line of four.", "c1 c2 c3 c4"),
        (ANSWERER_SQUARE, "draw", "iris made a square of four.", "a2 b2 a3 b3"),
        (ANSWERER_BLOCK, "draw", "No maple or rain is left, so maple cannot move.", ""),
        (FULL_BOARD, "draw", "All 16 tiles are taken, and nobody has won.", ""),
        (FULL_BOARD, "blocked", "No tile is left, so maple cannot move.", ""),
    ],
)
def test_an_ending_explains_itself(maple, iris, moves, full_board, sentence, lit):
    html = Display(factories.match(maple, iris, moves, full_board=full_board), None).render()
    assert sentence in html
    assert marked(html, "winning") == lit


def test_a_live_match_shows_the_finished_game_during_the_pause(maple, iris, time):
    match = factories.match(maple, iris, OPENER_LINE, format="points10")
    assert "maple scores 9 points" in Display(match, iris.pk).render()
    time.passes(BETWEEN_GAMES)
    assert "interlude" not in Display(match, iris.pk).render()


def test_by_correspondence_it_is_shown_until_the_viewer_has_moved(maple, iris, time):
    match = factories.match(maple, iris, f"{OPENER_LINE} a1", SLOW, format="sets")
    time.passes(100 * BETWEEN_GAMES)
    assert "maple wins game 1" in Display(match, maple.pk).render()
    assert "interlude" not in Display(match, iris.pk).render()
