from datetime import timedelta

import pytest
from django.test import Client

from games.matches import services
from games.matches.templatetags.clocks import clock_face, roughly
from tests import factories
from tests.factories import OPENER_LINE, SLOW, fresh


def act(client, match, **fields):
    return client.post(f"/matches/{match.pk}/act/", fields, follow=True)


def test_a_move_works_as_a_plain_form_post(as_, maple, iris):
    match = factories.match(maple, iris)
    assert "iris to move" in act(as_(maple), match, move="c4", version=0).text
    assert fresh(match).steps == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"move": "b2", "version": 0}, "must come from the border"),
        ({"move": "<i>", "version": 0}, "“&lt;i&gt;” is not a cell"),
        ({"move": "c4", "version": 7}, "The board had changed"),
        ({"move": "c4"}, "That is not a move"),
        ({"move": "c4", "version": "9" * 5000}, "That is not a move"),
        ({"move": "c4\0", "version": 0}, "That is not a move"),
        ({"action": "win"}, "That is not a move"),
    ],
)
def test_a_refused_post_says_why(as_, maple, iris, fields, reason):
    match = factories.match(maple, iris)
    assert reason in act(as_(maple), match, **fields).text
    assert fresh(match).revision == 0


def test_a_visitor_cannot_move_and_a_post_needs_its_token(client, maple, iris):
    match = factories.match(maple, iris)
    assert "You are not playing" in act(client, match, action="resign").text
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(maple)
    response = act(strict, match, action="resign")
    assert (response.status_code, fresh(match).is_playing) == (403, True)
    assert "This form has expired" in response.text


def test_only_a_player_at_the_present_gets_a_board_that_moves(as_, client, maple, iris):
    url = factories.match(maple, iris, "c4 b3").get_absolute_url()
    assert as_(maple).get(url).text.count('name="move"') == 16
    assert 'name="move"' not in as_(maple).get(url, {"step": 1}).text
    assert 'name="move"' not in client.get(url).text


@pytest.mark.parametrize(
    ("step", "tokens"), [(0, 0), (3, 3), (7, 7), (8, 0), (9, 1), (999, 1), (-1, 1), ("x", 1)]
)
def test_the_page_steps_through_every_game(client, maple, iris, step, tokens):
    match = factories.match(maple, iris, f"{OPENER_LINE} a1", format="sets")
    services.resign(match_id=match.pk, player_id=iris.pk)
    assert client.get(match.get_absolute_url(), {"step": step}).text.count("plot token") == tokens


def test_polling_sends_a_frame_only_to_a_page_that_is_behind(client, maple, iris):
    match = factories.match(maple, iris, "c4")
    for revision, types in (0, ["pong", "frame"]), (1, ["pong"]):
        replies = client.get(f"/matches/{match.pk}/poll/", {"revision": revision}).json()
        assert [reply["type"] for reply in replies] == types


@pytest.mark.parametrize("path", ["9/", "9/poll/", f"{10**30}/", "9/rematch/"])
def test_a_missing_match_is_not_found(as_, maple, path):
    assert as_(maple).get(f"/matches/99999{path}").status_code == 404


def test_next_goes_to_the_most_urgent_match(as_, maple, iris, time):
    first = factories.match(maple, iris, clock=SLOW)
    time.passes(timedelta(hours=1))
    second = factories.match(maple, iris, clock=SLOW)
    for waiting in first, second:
        assert as_(maple).get("/matches/next/").url == waiting.get_absolute_url()
        factories.play(waiting, "c4")
    assert "No match is waiting" in as_(maple).get("/matches/next/", follow=True).text


@pytest.mark.parametrize(
    ("seconds", "face", "rough"),
    [
        (-5, "0:00", "0 min"),
        (61.9, "1:01", "1 min"),
        (7199, "119:59", "2 h"),
        (93600, "1560:00", "1 d 2 h"),
    ],
)
def test_times_as_shown(seconds, face, rough):
    left = timedelta(seconds=seconds)
    assert (clock_face(left), roughly(left)) == (face, rough)
