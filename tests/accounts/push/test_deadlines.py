"""Pushes beside nights, warnings and conditional moves. The clock starts at noon on a Tuesday."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import Notice
from accounts.notifications import notices
from games.matches import deadlines
from games.matches.tasks import sweep_matches
from games.matches.terms import TimeControl
from games.pages.account.services import save_preferences
from tests import factories
from tests.factories import EIGHT_HOURS, SLOW
from tests.games.matches.test_conditional_moves import save

pytestmark = pytest.mark.usefixtures("phone")

TURN, WARNING = "Your turn against iris", "Your time is running out against iris"


def pushed(phone):
    return [(each["title"], "silent" if each["silent"] else "sounds") for each in phone.messages]


def test_a_turn_of_hours_waits_for_the_morning_with_all_of_its_time(phone, maple, iris, wait):
    match = factories.match(maple, iris, "c4", EIGHT_HOURS)
    deadlines.extend_deadline(match_id=match.pk, by=timedelta(hours=8))
    wait(hours=11)
    factories.play(match, "b3")
    wait(hours=8, minutes=59)
    assert pushed(phone) == []
    wait(minutes=1)
    assert pushed(phone) == [(TURN, "sounds")]
    assert phone.messages[0]["body"] == "Move by Wednesday 16 January, 16:00."


def test_a_clock_that_keeps_an_earlier_night_is_told_of_in_silence(phone, maple, iris, wait):
    match = factories.match(maple, iris, "c4", EIGHT_HOURS)
    save_preferences(player=maple, time_zone="Asia/Tokyo", night_starts=21)  # it is 21:00 there
    factories.play(match, "b3")
    sweep_matches()
    wait(seconds=10)
    assert pushed(phone) == [(TURN, "silent"), (WARNING, "silent")]
    assert phone.messages[0]["body"] == "Move by Wednesday 16 January, 05:00."


@pytest.mark.parametrize(
    ("due", "warned", "how"),
    [
        (timedelta(hours=4), timedelta(hours=21), "sounds"),
        (timedelta(hours=2, minutes=47, seconds=55), timedelta(hours=22, seconds=-5), "silent"),
    ],
    ids=["the evening before", "in the last seconds of the day"],
)
def test_a_deadline_in_the_night_is_warned_of_before_it(
    phone, maple, iris, time, wait, due, warned, how
):
    save_preferences(player=maple, push_turns=False)
    time.passes(timedelta(hours=12) + due)
    factories.match(maple, iris, "c4 b3", TimeControl(days=1))
    time.passes(warned - due)
    sweep_matches()
    wait(seconds=10)
    assert pushed(phone) == [(WARNING, how)]


@pytest.fixture
def three_turns(maple, iris, time):
    """They have just been warned of together."""
    save_preferences(player=maple, push_turns=False)
    matches = [factories.match(maple, iris, "c4 b3", SLOW) for _ in range(3)]
    time.passes(timedelta(days=2, hours=22))
    sweep_matches()
    return matches


def test_a_missed_turn_does_not_take_the_tap_that_leads_to_a_vacation(
    phone, maples_client, maple, three_turns, wait
):
    notices.tell(maple, Notice.Kind.MISSED_TURN, "You missed a deadline", path="/matches/9/")
    wait(seconds=10)
    assert [each["url"] for each in phone.messages] == [reverse("short_of_time"), "/matches/9/"]
    assert "Take 3 days of vacation" in maples_client.get(phone.messages[0]["url"]).text


@pytest.mark.parametrize("answer", ["moves", "vacation"])
def test_the_shared_warning_is_cleared_once_it_is_dealt_with_elsewhere(
    phone, maples_client, maple, three_turns, wait, answer
):
    def holding():
        return maples_client.get("/accounts/push/state/").json()["notices"]

    wait(seconds=10)
    assert holding() == phone.messages[0]["notices"] != []
    if answer == "vacation":
        deadlines.start_vacation(player=maple, days=3)
    else:
        for match in three_turns:
            factories.play(match, "c3")
    assert holding() == []


def test_a_conditional_reply_is_pushed_only_as_the_opponents_turn(
    phone, service, maple, iris, as_, wait
):
    match = factories.match(maple, iris, "c4", SLOW)
    theirs = service.subscribe_client(as_(iris))
    save(match, maple, "b3 c3")
    factories.play(match, "b3")
    wait(seconds=10)
    assert maple.notices.get().kind == Notice.Kind.CONDITIONAL
    assert (phone.titles, theirs.titles) == ([], ["Your turn against maple"])
