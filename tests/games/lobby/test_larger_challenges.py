import math

import pytest

from accounts.models import User
from games.lobby.models import Challenge
from games.matches.models import Match
from games.matches.terms import TimeControl
from games.rules.game import GAMES
from tests import factories

IKI = "/play/?game=iki"
HAND_OVERS = GAMES["iki"].hand_overs


def places():
    return [str(place) for place in Challenge.objects.get(game="iki").places]


def test_one_bot_can_take_several_seats(as_, maple):
    as_(maple).post(IKI, {"seats": 4, "bot": "Tedai"})
    match = Match.objects.get()
    assert list(map(str, match.seats)) == ["maple", "Tedai 1", "Tedai 2", "Tedai 3"]
    assert match.terms.time_control == TimeControl(*match.terms.rules.usual_clock)


def test_a_table_mixes_named_players_free_seats_and_bots(as_, maple, iris, pine):
    link = as_(maple).post(IKI, {"against": "player", "name": "iris,", "seats": 4, "bots": 1}).url
    assert places() == ["maple", "iris", "", "Kozo"]
    assert as_(pine).post(f"{link}accept/").url == link
    assert as_(iris).post(f"{link}accept/").url == Match.objects.get().get_absolute_url()


@pytest.mark.parametrize(
    "fields",
    [
        {"against": "player", "name": "iris pine", "seats": 2},
        {"against": "link", "seats": 3, "bots": 2},
    ],
)
def test_too_many_for_the_table_is_refused(as_, maple, iris, pine, fields):
    assert "more players than there are seats" in as_(maple).post(IKI, fields).text


def test_giving_up_a_seat_or_starting_another_match_leaves_the_table_standing(as_, maple, iris):
    link = as_(maple).post(IKI, {"against": "anyone", "seats": 3}).url
    for leave in f"{link}decline/", "/play/":
        as_(iris).post(f"{link}accept/")
        assert "2 of 3 seats taken" in as_(maple).get("/lobby/").text
        as_(iris).post(leave)
        assert places() == ["maple", "", ""]
    assert Challenge.objects.get(game="iki").is_waiting


def test_a_long_correspondence_match_shows_its_length_before_anyone_joins(as_, client, maple):
    link = as_(maple).post(IKI, {"against": "link", "seats": 4, "pace": "correspondence"}).url
    assert f"<b>About {math.ceil(HAND_OVERS(4) * 3 / 2)} days</b>" in client.get(link).text


@pytest.mark.parametrize(
    ("choices", "people", "days_a_turn"),
    [
        ("against=link&seats=4&days=1", 4, 1),
        ("against=anyone&seats=4&bots=1&days=2", 3, 2),
        ("against=link&seats=2&days=8h", 2, 8 / 14),
    ],
)
def test_the_form_gives_the_length_for_what_is_chosen(as_, maple, choices, people, days_a_turn):
    for headers in {}, {"HX-Request": "true"}:
        words = " ".join(as_(maple).get(f"{IKI}&{choices}", headers=headers).text.split())
        assert f"About {math.ceil(HAND_OVERS(people) * days_a_turn / 2)} days</b>" in words
        assert f"{round(HAND_OVERS(people) / people)} turns each" in words
        assert f"can take {math.ceil(26 * people * days_a_turn)} days" in words
        assert ("sleep at different times" in words) == ("8h" in choices)


@pytest.mark.parametrize(("days", "told"), [("8h", True), ("1", False)])
def test_an_invitation_names_the_night_that_the_match_will_keep(as_, maple, iris, days, told):
    table = {"against": "link", "seats": 4, "pace": "correspondence", "days": days}
    link = as_(maple).post(IKI, table).url
    User.objects.filter(pk=iris.pk).update(night_starts=2)
    assert ("at night: 02:00–12:00" in as_(iris).get(link).text) == told
    assert "Waiting for your friends" in as_(maple).get(link).text


@pytest.mark.parametrize(
    "choices", ["against=bot", "against=link&seats=9", "against=link&seats=3&bots=2"]
)
def test_the_form_gives_no_length_unless_people_wait_for_each_other(as_, maple, choices):
    assert not as_(maple).get(f"{IKI}&{choices}", headers={"HX-Request": "true"}).text.strip()


def test_a_row_in_the_lobby_gives_the_length_for_its_people(as_, maple, iris):
    table = {"against": "anyone", "seats": 4, "bots": 1, "pace": "correspondence", "days": 2}
    as_(maple).post(IKI, table)
    assert f"About {HAND_OVERS(3)} days" in as_(iris).get("/lobby/").text


def test_a_bot_plays_only_its_own_game(as_, maple):
    page = as_(maple).post(IKI, {"against": "player", "name": str(factories.bot("Tengu"))}).text
    assert "Tengu does not play IKI" in page
