from datetime import timedelta

import pytest

from games.matches import services
from games.pages import graph, results
from games.pages.results import HISTORY_PAGE
from okiya_site.common import counting
from tests import factories
from tests.factories import ANSWERER_SQUARE, FULL_BOARD, OPENER_LINE


def test_results_and_head_to_head(as_, client, maple, iris, pine):
    for moves in OPENER_LINE, OPENER_LINE, FULL_BOARD, "c4":
        factories.match(maple, iris, moves)
    factories.match(maple, pine, ANSWERER_SQUARE)
    factories.match(iris, pine, OPENER_LINE)
    services.abort(match_id=factories.match(maple, iris).pk, player_id=iris.pk)

    seen = as_(iris).get("/players/maple/").context
    assert seen["tally"] == {"wins": 2, "draws": 1, "losses": 1}
    assert seen["versus"] == {"wins": 0, "draws": 1, "losses": 2}
    assert "You against" not in client.get("/players/maple/").text
    assert "You against" not in as_(maple).get("/players/maple/").text


def test_a_long_record_shows_new_results_at_once(maple, iris, time, monkeypatch):
    def wins():
        return results.tally(maple)["wins"], results.head_to_head(maple.pk, iris)["wins"]

    monkeypatch.setattr(results, "ALWAYS_RECOUNTED", 1)
    counting.memory.clear()
    long_running = factories.match(maple, iris)
    oldest, *_ = (factories.match(maple, iris, OPENER_LINE) for _ in range(3))
    assert wins() == (3, 3)
    factories.match(maple, iris, OPENER_LINE)
    factories.play(long_running, OPENER_LINE)
    assert wins() == (5, 5)
    services.annul(match_id=oldest.pk)
    time.passes(timedelta(minutes=results.RECOUNT_MINUTES + 1))
    assert wins() == (4, 4)


def test_a_long_history_is_counted_only_a_few_pages_ahead(client, maple, iris, monkeypatch):
    monkeypatch.setattr(results, "HISTORY_PAGE", 1)
    first, *_ = (factories.match(maple, iris) for _ in range(7))
    assert "Page 1 of many" in client.get("/players/maple/").text
    assert "Page 3 of 7" in client.get("/players/maple/?page=3").text
    assert list(client.get("/players/maple/?page=99").context["page"]) == [first]


def test_the_graph_follows_the_rating(client, maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    factories.match(maple, iris, ANSWERER_SQUARE)
    response = client.get("/players/maple/")
    *_, drawn = response.context["ratings"][0]
    assert drawn.values == [1500, 1520, 1498]
    assert "from 1500 to 1498" in response.text


@pytest.mark.parametrize("ratings", [[1500, 1500], [1500, 1520, 1498], [300, 2900]])
def test_a_graph_stays_in_its_frame_with_higher_ratings_higher(ratings):
    points = graph.lay_out(ratings).points
    assert (points[0][0], points[-1][0]) == (graph.LEFT, graph.RIGHT)
    assert all(graph.TOP <= y <= graph.BOTTOM for _, y in points)
    assert min(points, key=lambda point: point[1]) == points[ratings.index(max(ratings))]


def test_history_is_paged_newest_first(client, maple, iris):
    matches = [factories.match(maple, iris) for _ in range(HISTORY_PAGE + 1)]
    assert client.get("/players/maple/").context["page"][0] == matches[-1]
    assert list(client.get("/players/maple/?page=2").context["page"]) == matches[:1]


def test_a_profile_is_found_in_any_case_and_hides_the_address(client, db):
    factories.person("Maple", email="secret@example.org")
    page = client.get("/players/mAPLE/").text
    assert "<h1>Maple</h1>" in page
    assert "secret@" not in page
    assert client.get("/players/nobody/").status_code == 404
    assert client.get("/players/a%00b/").status_code == 404
