import re
from datetime import timedelta
from html import unescape
from itertools import pairwise

import pytest

from accounts.models import User
from games.ladder import standings
from games.ladder.models import Rating
from games.ladder.paging import PAGE_SIZE
from okiya_site.common import counting
from tests import factories


def rows(response):
    return [(each.rank, each.rating.player.username) for each in response.context["standings"]]


def follow(client, response, label):
    query = re.search(rf'href="([^"#]+)[^"]*">\s*{label}\s*<', response.text)[1]
    return client.get("/ladder/" + unescape(query))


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
    assert len(re.findall(r'<abbr\s+title="provisional">', response.text)) == 1


def test_each_ladder_lists_its_own_players(client, maple):
    factories.rating(maple, 1500, ladder="okiya-correspondence")
    assert "Nobody is on this ladder yet" in client.get("/ladder/").text
    assert rows(client.get("/ladder/okiya-correspondence/")) == [(1, "maple")]
    assert client.get("/ladder/chess-live/").status_code == 404


def test_it_is_paged_both_ways(client, crowd):
    pages = [client.get("/ladder/")]
    for _ in range(2):
        pages.append(follow(client, pages[-1], "Next"))
    assert [row for page in pages for row in rows(page)] == [(n + 1, f"p{n}") for n in range(60)]
    assert ">Previous<" not in pages[0].text
    assert ">Next<" not in pages[2].text
    for earlier, later in pairwise(pages):
        assert rows(follow(client, later, "Previous")) == rows(earlier)


def test_pages_part_equals_and_cross_to_the_provisional(client, db):
    for n in range(55):
        factories.rating(factories.person(f"p{n}"), 1500, against_people=10 if n < 30 else 3)
    second = follow(client, client.get("/ladder/?q=p"), "Next")
    assert rows(second) == [(1 if n < 30 else 31, f"p{n}") for n in range(PAGE_SIZE, 50)]


def test_a_mark_past_the_end_or_garbled_gives_the_nearest_page(client, crowd):
    assert rows(client.get("/ladder/?after=999999_1"))[-1] == (60, "p59")
    for mark in "x", "1_" + "9" * 30, "\0", "-999999_1":
        for name in "after", "before", "around":
            assert rows(client.get("/ladder/", {name: mark}))[0] == (1, "p0")


def test_ranks_far_down_go_by_a_census_and_say_so(client, time, crowd, monkeypatch):
    monkeypatch.setattr(standings, "EXACT_RANKS", 30)
    counting.memory.clear()
    assert rows(client.get("/ladder/?q=p57")) == [(58, "p57")]
    User.objects.filter(username="p0").update(is_active=False)
    Rating.objects.filter(player__username="p57").update(points=1951)

    top, far = client.get("/ladder/"), client.get("/ladder/?q=p57")
    assert (rows(top)[0], rows(far)) == ((1, "p1"), [(50, "p57")])
    assert ["minutes old" in page.text for page in (top, far)] == [False, True]
    time.passes(timedelta(minutes=standings.CENSUS_MINUTES + 1))
    assert rows(client.get("/ladder/?q=p57")) == [(49, "p57")]


def test_a_search_keeps_true_ranks(client, crowd):
    assert rows(client.get("/ladder/?q=P57")) == [(58, "p57")]


@pytest.mark.parametrize("search", ["%", "_", "\0x", "<b>"])
def test_a_search_is_only_text(client, crowd, search):
    response = client.get("/ladder/", {"q": search})
    assert rows(response) == []
    assert "<b>" not in response.text


@pytest.mark.parametrize("index", [0, 12, 13, 25, 59])
def test_it_finds_the_viewer(as_, crowd, index):
    client = as_(crowd[index])
    found = follow(client, client.get("/ladder/"), f"Find me: rank {index + 1}")
    assert 'id="you"' in found.text
    assert rows(found)[min(index, 12)] == (index + 1, f"p{index}")


def test_more_rows_cost_no_more_queries(client, crowd, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):  # the page, its ranks, the site's name
        client.get("/ladder/")


def test_a_profiles_rank_leads_to_that_players_row(client, crowd):
    link = re.search(r'href="([^"]+)#player">\s*Rank 40', client.get("/players/p39/").text)[1]
    found = client.get(link)
    assert re.search(r'id="player">\s*<td class="rank">40<', found.text)
    assert rows(follow(client, found, "Next"))[0] == (53, "p52")


def test_a_player_who_has_no_row_is_said_to_have_none(client, crowd, maple):
    assert "maple is not on this ladder" in client.get("/ladder/?player=maple").text
    for name in "nobody", "", "\0":
        assert rows(client.get("/ladder/", {"player": name}))[0] == (1, "p0")


def test_a_search_takes_a_name_as_people_type_it(client, crowd):
    assert rows(client.get("/ladder/", {"q": " @p39 "})) == [(40, "p39")]


def test_a_results_link_leads_to_the_players_own_row(as_, crowd):
    match = factories.match(crowd[58], crowd[59], factories.OPENER_LINE)
    client = as_(crowd[59])
    link = re.search(r'href="([^"]+)#you">\s*Ladder', client.get(match.get_absolute_url()).text)[1]
    assert 'id="you"' in client.get(link).text
