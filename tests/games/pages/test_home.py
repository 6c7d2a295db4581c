from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches.terms import TimeControl
from tests import factories
from tests.factories import OPENER_LINE, SLOW


def test_your_turn_is_listed_by_deadline_and_counted(as_, maple, iris, time):
    later = factories.match(maple, iris, clock=TimeControl(days=7))
    time.passes(timedelta(days=1))
    sooner = factories.match(iris, maple, "c4", SLOW)
    theirs = factories.match(iris, maple, clock=SLOW)
    factories.match(maple, iris, OPENER_LINE, SLOW)

    response = as_(maple).get("/")
    assert response.context["your_turn"] == [sooner, later]
    assert response.context["their_turn"] == [theirs]
    assert "<title>(2) Home" in response.text
    assert 'data-turns="2"' in as_(maple).get("/rules/").text


def test_a_running_live_match_is_offered_on_every_page(as_, maple, iris):
    match = factories.match(maple, iris)
    assert f'beckon" href="{match.get_absolute_url()}"' in as_(iris).get("/ladder/").text
    assert "Back to the board" not in as_(iris).get(match.get_absolute_url()).text
    assert as_(iris).get("/").context["your_turn"] == [match]


def test_many_matches_cost_no_more_queries(as_, maple, iris):
    client, counts = as_(maple), []
    for _ in range(2):
        for moves in ["", "c4", OPENER_LINE] * 3:
            factories.match(maple, iris, moves, SLOW)
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
            client.get("/players/maple/")
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0
