"""Three different opponents, and the records from which they are counted."""

from datetime import timedelta
from importlib import import_module
from random import Random
from unittest import mock

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.ladder.models import Rating, Rivalry
from games.matches import services
from tests import factories
from tests.factories import ANSWERER_SQUARE, FULL_BOARD, OPENER_LINE, SLOW
from tests.games.ladder.test_early_losses import iki, resign, thrown
from tests.games.ladder.test_ladder_page import follow, rows
from tests.games.ladder.test_stakes import words
from tests.okiya_site.test_audit import audit, faults

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture
def friends(maple, iris):
    """Maple has beaten iris ten times, and neither has played anybody else."""
    for _ in range(10):
        factories.match(maple, iris, OPENER_LINE)


@pytest.fixture
def others(pine):
    return [factories.rating(p, 1450).player for p in (pine, factories.person("plum"))]


def test_one_opponent_earns_no_place_among_the_established(client, api, friends, others, maple):
    assert rows(client.get("/ladder/")) == [(1, "pine"), (1, "plum"), (3, "maple"), (4, "iris")]
    assert rows(client.get("/ladder/?q=maple")) == [(3, "maple")]
    listed = api(maple).get("/ladders/okiya-live")["standings"]
    assert [(row["rank"], row["provisional"], row["opponents_needed"]) for row in listed] == [
        *[(1, False, 0)] * 2,
        (3, False, 2),
        (4, False, 2),
    ]


def test_the_pages_say_what_is_missing_until_it_is_played(as_, friends, others, maple):
    def shown(page):
        return words(as_(maple).get(page).text)

    assert (
        "maple Needs 2 more opponents"
        in shown("/ladder/").split("Need more matches or opponents")[1]
    )
    assert "Play rated matches against 2 more people" in shown("/ladder/")
    assert "rated matches against 2 more people are needed" in shown("/players/maple/")
    factories.match(maple, factories.bot(), OPENER_LINE)
    factories.match(maple, others[1], OPENER_LINE, rated=False)
    factories.match(maple, others[1], OPENER_LINE, SLOW)
    assert factories.match(maple, others[0], OPENER_LINE).seats[0].rating_change == 5  # K is 20
    assert "Play a rated match against one more person" in shown("/ladder/")

    third = factories.match(maple, others[1], FULL_BOARD)
    assert rows(as_(maple).get("/ladder/"))[0] == (1, "maple")
    assert "one more person" not in shown("/ladder/")
    services.annul(match_id=third.pk)
    assert "Rank 3" in shown("/players/maple/")


def test_a_ladder_without_three_others_does_not_ask_for_them(client, api, friends, pine, maple):
    factories.rating(pine, 1700, against_people=2)
    page = client.get("/ladder/")
    assert rows(page) == [(1, "maple"), (2, "iris"), (3, "pine")]
    assert "more opponent" not in page.text
    assert rows(client.get("/ladder/?q=pine")) == [(3, "pine")]
    assert client.get("/").context["leaders"][0].rating.player == maple
    assert "Rank 1" in words(client.get("/players/maple/").text)
    first = api(maple).get("/ladders/okiya-live")["standings"][0]
    assert (first["player"], first["opponents_needed"]) == ("maple", 0)


def test_those_who_have_left_the_standings_are_not_among_the_others(client, friends, others):
    others[1].ratings.update(played_at=others[1].ratings.get().played_at - timedelta(days=61))
    assert rows(client.get("/ladder/")) == [(1, "maple"), (2, "pine"), (3, "iris")]


def test_pages_cross_from_the_established_to_the_rest_in_order_of_rating(client, db):
    for n in range(30):
        rating = factories.rating(factories.person(f"p{n}"), 1500 + n, against_people=9 + n % 2)
        Rating.objects.filter(pk=rating.pk).update(opponents=3 if n < 10 else 2)
    first = client.get("/ladder/")
    names = [name for _, name in rows(first) + rows(follow(client, first, "Next"))]
    assert names == [f"p{n}" for n in (9, 7, 5, 3, 1, *range(29, 9, -1), 8, 6, 4, 2, 0)]


def test_the_audit_names_a_wrong_count(maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    maple.ratings.update(opponents=3)
    assert "it counts 3 opponents, and its rivalries 1" in faults()


def test_the_upgrade_works_out_the_same_records_as_play_keeps(db):
    chance, people = Random(1), [factories.person() for _ in range(5)]
    with mock.patch("games.ladder.early_losses.COUNTED", 99):  # there was no limit then
        for _ in range(25):
            match = _any_match(chance, people)
            if chance.random() < 0.2:
                services.annul(match_id=match.pk)

    def records():
        fields = "rating", "opponent", "matches", "wins", "losses", "counted", "points", "played_at"
        kept = Rivalry.objects.filter(matches__gt=0).values_list(*fields)
        return sorted(kept), dict(Rating.objects.values_list("pk", "opponents"))

    as_played = records()
    assert len(as_played[0]) > 20
    Rivalry.objects.all().delete()
    Rating.objects.update(opponents=0)
    name = "0003_count_rivalries"
    migration = import_module(f"games.ladder.migrations.{name}")
    with mock.patch.object(migration, "RATINGS_AT_A_TIME", 4):
        apps = MigrationLoader(connection).project_state(("ladder", name)).apps
        migration.count_rivalries(apps, mock.Mock(connection=connection))
    assert records() == as_played
    assert audit().endswith("Faults: 0.\n")


def _any_match(chance, people):
    one, other, third = chance.sample(people, 3)
    kind = chance.randrange(6)
    if kind == 0:
        match = iki(one, other, third, factories.bot("Kozo"))
        return [resign(match, each) for each in (one, other, third)][-1]
    if kind == 1:
        return factories.match(one, factories.bot(), OPENER_LINE)
    if kind == 2:
        return thrown(one, other, clock=SLOW)
    moves = chance.choice([OPENER_LINE, ANSWERER_SQUARE, FULL_BOARD])
    return factories.match(one, other, moves, rated=kind > 3)
