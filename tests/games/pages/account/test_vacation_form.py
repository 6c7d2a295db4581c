from datetime import timedelta

import pytest

from tests import factories
from tests.factories import SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")


def start(client, days):
    return client.post("/accounts/vacation/start/", {"days": days}, follow=True).text


def test_a_vacation_stops_the_clock_and_ending_early_keeps_the_rest(as_, iris, time):
    maple = factories.person(time_zone="Asia/Tokyo")
    match, client = factories.match(maple, iris, "c4 b3", SLOW), as_(maple)
    assert "Tuesday 22 January, 21:00 JST" in start(client, 7)
    assert fresh(match).stopped
    time.passes(timedelta(days=2, hours=3))
    assert "27 days, 21 hours" in client.post("/accounts/vacation/end/", follow=True).text
    assert not fresh(match).stopped


@pytest.mark.parametrize("days", ["", "0", "-1", "31", "1.5", "many", "9" * 30])
def test_a_bad_length_is_refused(as_, maple, days):
    assert "from 1 to 30 days" in start(as_(maple), days)
    assert not maple.vacations.exists()


def test_refusals_are_shown(as_, maple, time):
    client = as_(maple)
    start(client, 30)
    assert "on vacation already" in start(client, 1)
    time.passes(timedelta(days=31))
    page = start(client, 1)
    assert "used all of this year" in page
    assert "Start vacation" not in page


def test_nobody_is_welcomed_back_who_was_not_away(as_, maple):
    page = as_(maple).post("/accounts/vacation/end/", follow=True).text
    assert "You are not on vacation" in page
    assert "Welcome back" not in page


def test_more_days_than_are_left_are_refused_and_a_last_part_day_is_named(as_, maple, time):
    client = as_(maple)
    assert "a little shorter" not in start(client, 30)
    time.passes(timedelta(days=28, hours=3))
    client.post("/accounts/vacation/end/", follow=True)
    page = start(client, 14)
    assert "only 2 days" in page
    assert "has begun" not in page
    assert "a little shorter" in start(client, 2)
