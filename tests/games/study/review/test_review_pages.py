import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches import services as matches
from games.matches.models import Match
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import Position
from games.rules.okiya.review import best_line
from games.study.review import accuracy
from games.study.review.tasks import sweep_reviews
from tests import factories
from tests.factories import ANSWERER_BLOCK, ANSWERER_SQUARE, DEAL, FULL_BOARD, OPENER_LINE


@pytest.fixture
def replay(client, maple, iris):
    def page(moves, step=99, **options):
        match = factories.match(maple, iris, moves, **options)
        if match.is_playing:
            matches.resign(match_id=match.pk, player_id=iris.pk)
        sweep_reviews()
        return client.get(match.get_absolute_url(), {"step": step}).text

    return page


def strip(page):
    return re.findall(r'id="moment-(\d+)" class="lead-(\w+)"', page)


def test_a_running_match_shows_and_costs_nothing(client, maple, iris):
    match = factories.match(maple, iris, f"{OPENER_LINE} c4", format="sets")
    sweep_reviews()
    with CaptureQueriesContext(connection) as queries:
        page = client.get(match.get_absolute_url(), {"step": 1}).text
    assert not re.search(r'id="review"|mistake|analysis/', page)
    assert not [query for query in queries if "review_" in query["sql"]]


def test_the_page_asks_until_the_review_arrives(client, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    address = f"/learn/review/{match.pk}/?step=2"
    assert address in client.get(match.get_absolute_url(), {"step": 2}).text
    assert client.get(address).status_code == 204
    sweep_reviews()
    table = client.get(address, follow=True, headers={"HX-Request": "true"}).text
    assert "iris threw away a draw with b3" in table
    assert "/learn/review/" not in table
    assert client.get(f"/learn/review/{10**30}/").status_code == 404


def test_the_summary(replay):
    page = replay(OPENER_LINE)
    assert [leader for _, leader in strip(page)] == ["0", "none", *"000000"]
    assert re.findall(r'id="mistake-(\d+)"', page) == ["1", "2"]
    assert "75% accurate" in page


def test_a_later_game_has_its_own_steps_and_opener(replay):
    page = replay(f"{OPENER_LINE} c4 b3", 9, format="sets")
    assert strip(page) == [("8", "1"), ("9", "none"), ("10", "1")]
    assert "iris threw away a win with c4" in page
    assert re.search(r'id="d2" class="[^"]*better', page)


@pytest.mark.parametrize(
    ("moves", "step", "sentences"),
    [
        (OPENER_LINE, 1, ["Now iris can get a draw with b2.", "d2 wins in 7 moves."]),
        (OPENER_LINE, 2, ["b2 leads to a draw.", "All 16 tiles get taken, and nobody wins."]),
        (ANSWERER_SQUARE, 7, ["Now iris can win at once with b2.", "c3 wins in 4 moves."]),
        (ANSWERER_BLOCK, 3, ["Now iris can force a win, starting with a1."]),
        (FULL_BOARD, 10, ["b2 wins in 2 moves.", "Taking c2 "]),
        ("c4 b3 c3 d1 c1 a3 b2", 7, ["c2 wins at once.", "a line of four: c1, c2, c3 and c4."]),
        ("a2 c1 d4 a1 b4 d3 b3 c3", 8, ["Taking d2 leaves no maple or rain for maple."]),
    ],
)
def test_a_mistake_is_explained(replay, moves, step, sentences):
    page = replay(moves, step)
    assert [sentence for sentence in sentences if sentence not in page] == []


def test_the_ways_onward_carry_the_position_and_its_ruling(replay):
    page = replay("c4 b3 c3 d1 c1 a3 b2", 7, full_board="blocked")
    assert f'name="position" value="{DEAL} c4 b3 c3 d1 c1 a3"' in page
    assert 'name="full_board" value="blocked"' in page
    assert f"analysis/?position={DEAL}+c4+b3+c3+d1+c1+a3+b2&amp;full_board=blocked" in page


def test_given_moves_are_nobodys_mistakes(client, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    Match.objects.update(given_moves=1, assisted=True)
    sweep_reviews()
    page = client.get(match.get_absolute_url()).text
    assert re.findall(r'id="mistake-(\d+)"', page) == ["2"]
    assert "% accurate" not in page


def test_a_profile_follows_the_latest_matches(client, maple, iris, monkeypatch):
    monkeypatch.setattr(accuracy, "MATCHES_AVERAGED", 2)
    assert "accuracy" not in client.get("/players/maple/").text
    for moves in OPENER_LINE, ANSWERER_SQUARE, ANSWERER_BLOCK:  # 3 of 4, 0 of 4, 0 of 3
        factories.match(maple, iris, moves)
    sweep_reviews()
    response = client.get("/players/maple/")
    graph = response.context["accuracy_graph"]
    assert graph.values == [75, 37, 0]
    assert [line for line, _ in graph.gridlines] == [0, 25, 50, 75, 100]
    assert "from 75% to 0%" in response.text
    assert "Right on 0 of 7 moves that mattered" in response.text


def tokens(page):
    return re.findall(r'<button id="(\w\d)" class="plot token.*?#token-(\d)', page)


def retry(client, page):
    fields = dict(re.findall(r'type="hidden" form="post" name="(\w+)" value="(.*?)"', page))
    return client.post("/learn/play-on/", fields | {"bot": "Tengu"}, follow=True)


def test_the_colours_stay_when_the_second_seat_opened(replay, client):
    page = replay(f"{OPENER_LINE} c4 b3", 9, format="sets")
    links = re.findall(r'href="(/learn/analysis/.*?)"', page)
    assert all("opener=blue" in link for link in links)
    board = client.get(html.unescape(links[-1])).text
    assert tokens(board) == tokens(page) == [("c4", "1")]
    assert "Red to move" in board
    pasted = client.get("/learn/analysis/", {"position": links[-1]}, follow=True)
    assert tokens(pasted.text) == tokens(page)


def test_a_retry_keeps_the_colours(replay, client):
    assert tokens(retry(client, replay(OPENER_LINE, 2)).text) == [("c4", "0")]
    assert Match.objects.last().seats[1].player.is_guest


def test_a_game_that_was_lost_from_the_deal_says_so_and_offers_the_other_side(replay, client):
    page = replay(" ".join(CELL_NAMES[cell] for cell in best_line(Position.parse(DEAL))))
    assert "This layout was lost from the start for iris" in page
    assert "iris made no mistake." in page
    retry(client, page)
    practice = Match.objects.last()
    assert (str(practice.load().current.position), practice.waiting_for.is_guest) == (DEAL, True)
    assert "lost from the start" not in replay(OPENER_LINE)


def test_only_the_loser_is_told_that_they_made_no_mistake(as_, maple, iris):
    moves = " ".join(CELL_NAMES[cell] for cell in best_line(Position.parse(DEAL)))
    address = factories.match(maple, iris, moves).get_absolute_url()
    sweep_reviews()
    assert "You made no mistake. With perfect play, maple wins" in as_(iris).get(address).text
    assert "iris made no mistake." in as_(maple).get(address).text
