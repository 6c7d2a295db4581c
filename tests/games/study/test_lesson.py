import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Club
from games.rules.okiya.garden import CELL_NAMES, CELLS
from games.study.lesson.attempt import mistake
from games.study.lesson.steps import DEAL, STEPS
from tests.games.rules.okiya import naive

HERE = "/learn/lesson/"
ANSWERS = [
    ("a1 b1 c1 d1 a2 d2 a3 d3 a4 b4 c4 d4", None),
    ("d1 b2 b3 c3 d4", None),
    ("c1 a2 d3 b4 d4", None),
    ("d4", "line"),
    ("c2", "square"),
    ("b3", "blocked"),
]


@pytest.mark.parametrize(("step", "claim"), list(zip(STEPS, ANSWERS, strict=True)))
def test_each_step_has_the_answer_that_it_claims(step, claim):
    answers, way_to_win = claim[0].split(), claim[1]
    moves = step.moves.split()
    assert step.position.to_move == 0
    assert [CELL_NAMES[cell] for cell in CELLS if not mistake(step, cell)] == answers
    legal = naive.takeable(DEAL, moves)
    winning = [move for move in legal if naive.result(DEAL, [*moves, move], "draw")]
    if way_to_win:
        assert winning == answers != legal
        assert step.position.play(CELL_NAMES.index(answers[0])).outcome.reason == way_to_win
    else:
        assert (legal, winning) == (answers, [])


def test_the_tiles_that_the_steps_name_are_the_ones_in_play():
    assert ("maple in the rain" in STEPS[2].task, STEPS[2].position.top) == (True, 3)
    assert ("maple or poem" in STEPS[5].praise, DEAL[CELL_NAMES.index("b3")]) == (True, "1")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("step", "move", "why"),
    [
        (1, "b2", "The first one must come from the border."),
        (2, "b1", "That is the cherry tree with the sun. You need an iris or a poem."),
        (2, "a1", "That place already has a token."),
        (4, "b1", "makes no line"),
        (5, "c1", "makes no square"),
        (6, "c1", "Blue could then take the cherry tree in the rain at a2."),
    ],
)
def test_a_wrong_tap_says_why_and_leaves_the_position(client, step, move, why):
    page = client.get(HERE, {"step": step, "move": move})
    assert why in page.text
    assert page.context["attempt"].position == STEPS[step - 1].position
    assert (page.text.count('name="move"'), 'id="next"' in page.text) == (16, False)


@pytest.mark.django_db
def test_the_lesson_stores_nothing_and_ends_with_a_game_and_puzzles(client):
    Club.get()
    with CaptureQueriesContext(connection) as queries:
        for number, (answers, _) in enumerate(ANSWERS, 1):
            page = client.get(HERE, {"step": number, "move": answers[:2]})
            assert f'max="6" value="{number}"' in page.text
    assert [query for query in queries if not query["sql"].startswith("SELECT")] == []
    assert 'href="/learn/puzzles/"' in page.text
    action, bot = re.search(r'formaction="([^"]+)" name="bot"\s+value="(\w+)"', page.text).groups()
    assert "Sparrow" in client.post(action, {"bot": bot}, follow=True).text


def test_a_members_first_game_has_hints(as_, maple):
    client = as_(maple)
    page = client.get(HERE, {"step": len(ANSWERS), "move": ANSWERS[-1][0][:2]}).text
    action, bot = re.search(r'formaction="([^"]+)" name="bot"\s+value="(\w+)"', page).groups()
    fields = dict(re.findall(r'form="post" name="(\w+)" value="(\w+)"', page))
    assert 'id="ask-hint"' in client.post(action, fields | {"bot": bot}, follow=True).text


@pytest.mark.django_db
@pytest.mark.parametrize("step", ["0", "7", "x", "²"])
def test_there_are_no_other_steps(client, step):
    assert client.get(HERE, {"step": step}).status_code == 404
