import pytest

from accounts.models import User
from games.ladder.models import RatingChange
from games.lobby import pairing
from games.lobby.models import Search
from games.lobby.presets import PRESETS
from games.lobby.services import declare_program
from okiya_site.common.refusals import NotYours
from tests import factories
from tests.factories import OPENER_LINE


@pytest.fixture
def robot(db):
    return factories.person("robot", is_program=True)


def test_a_newcomer_has_a_rating_on_every_ladder(api, maple):
    ratings = api(maple).get("/players/maple")["ratings"]
    assert list(ratings) == ["okiya-live", "okiya-correspondence", "iki-live", "iki-correspondence"]
    assert ratings["iki-live"] == {"rating": 1500, "matches": 0, "provisional": True}


def test_a_ladder_is_paged_and_has_no_programs(api, maple, iris, pine, robot, monkeypatch):
    monkeypatch.setattr("games.api.calls.players.PAGE_SIZE", 2)
    for player, points in (robot, 2000), (maple, 1600), (iris, 1700), (pine, 1600):
        factories.rating(player, points)
    pages = [api(maple).get(f"/ladders/okiya-live?page={page}") for page in (1, 2)]
    rows = [[(row["rank"], row["player"]) for row in page["standings"]] for page in pages]
    assert rows == [[(1, "iris"), (2, "maple")], [(2, "pine")]]
    assert [page["next_page"] for page in pages] == [2, None]
    api(maple).get(f"/ladders/okiya-live?page={10**30}", status=422)


def test_declaring_a_program_takes_a_tick_and_leaves_the_queues(as_, maple):
    preset = next(iter(PRESETS.values()))
    pairing.join(player=maple, preset=preset)
    as_(maple).post("/accounts/program/")
    assert not User.objects.get(pk=maple.pk).is_program
    as_(maple).post("/accounts/program/", {"sure": "on"})
    assert not Search.objects.exists()
    with pytest.raises(NotYours):
        pairing.join(player=User.objects.get(pk=maple.pk), preset=preset)


def test_a_program_is_marked_wherever_it_is_met(api, as_, maple, robot):
    made = api(robot).challenge("maple")
    assert [seat["program"] for seat in made["seats"]] == [True, False]
    assert api(maple).get("/players/robot")["program"]
    assert "Run by a program" in as_(maple).get("/players/robot/").text
    for page in "/", f"/challenges/{made['id']}/":
        assert '<span class="tag">Program' in as_(maple).get(page).text


def test_programs_are_rated_against_each_other_but_not_against_people(api, maple, robot):
    other = factories.person("other", is_program=True)
    assert not api(robot).challenge("maple")["rated"]
    assert not api(maple).challenge("robot")["rated"]
    assert api(robot).challenge("other")["rated"]
    assert factories.match(robot, other, OPENER_LINE).seats[0].rating_change == 20


def test_a_program_cannot_take_a_free_seat_at_a_persons_rated_table(api, maple, robot):
    api(robot).post(f"/challenges/{api(maple).challenge(None)['id']}/accept", status=403)
    api(robot).post(f"/challenges/{api(maple).challenge(None, rated=False)['id']}/accept")


def test_a_match_does_not_count_if_one_side_became_a_program_meanwhile(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE[:-3])
    declare_program(player=maple)
    assert factories.play(match, "c2").status == "finished"
    assert not RatingChange.objects.exists()
