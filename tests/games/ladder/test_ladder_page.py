import pytest

from games.ladder.views import PAGE_SIZE
from tests import factories


def rows(response):
    return [(each.rank, each.rating.player.username) for each in response.context["standings"]]


@pytest.fixture
def crowd(db):
    """p0 leads, and so on down to p59."""
    return [factories.rating(factories.person(f"p{n}"), 2000 - n).player for n in range(60)]


def test_established_players_come_first_and_equals_share_a_rank(client, maple, iris, pine):
    factories.rating(maple, 1900, against_people=3)
    factories.rating(iris, 1400)
    factories.rating(pine, 1400)
    response = client.get("/ladder/")
    assert rows(response) == [(1, "iris"), (1, "pine"), (3, "maple")]
    assert response.text.count('<abbr title="provisional">') == 1


def test_each_ladder_lists_its_own_players(client, maple):
    factories.rating(maple, 1500, ladder="okiya-correspondence")
    assert "Nobody is on this ladder yet" in client.get("/ladder/").text
    assert rows(client.get("/ladder/okiya-correspondence/")) == [(1, "maple")]
    assert client.get("/ladder/chess-live/").status_code == 404


def test_it_is_paged(client, crowd):
    assert rows(client.get("/ladder/?page=2"))[0] == (PAGE_SIZE + 1, f"p{PAGE_SIZE}")
    assert rows(client.get("/ladder/?page=999"))[-1] == (60, "p59")


def test_a_search_keeps_true_ranks(client, crowd):
    assert rows(client.get("/ladder/?q=P57")) == [(58, "p57")]


@pytest.mark.parametrize("search", ["%", "_", "\0x", "<b>"])
def test_a_search_is_only_text(client, crowd, search):
    response = client.get("/ladder/", {"q": search})
    assert rows(response) == []
    assert "<b>" not in response.text


@pytest.mark.parametrize(("index", "page"), [(24, 1), (25, 2), (59, 3)])
def test_it_finds_the_viewer(as_, crowd, index, page):
    client = as_(crowd[index])
    assert f'href="?page={page}#you"' in client.get("/ladder/").text
    assert 'id="you"' in client.get(f"/ladder/?page={page}").text


def test_more_rows_cost_no_more_queries(client, crowd, django_assert_max_num_queries):
    with django_assert_max_num_queries(4):  # the count, the page, its ranks, the site's name
        client.get("/ladder/")
