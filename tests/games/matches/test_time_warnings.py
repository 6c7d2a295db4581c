"""One warning before several deadlines, and the page that it leads to."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import guests
from accounts.models import Notice
from games.matches import deadlines, outages, services, vacations
from games.matches.models import Match, Vacation
from games.matches.tasks import sweep_matches, sweep_vacations
from games.matches.terms import TimeControl
from tests import factories
from tests.factories import EIGHT_HOURS, SLOW, fresh

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
PAGE = "/matches/short-of-time/"
OFFER = "Your time is running out in %d matches. Move, or take a vacation"


@pytest.fixture
def sent_in(maple, time):
    """The warnings that maple is sent in this time, which passes by steps."""

    def warnings(duration, step=None):
        sent, end = [], timezone.now() + duration
        while timezone.now() < end:
            time.passes(step or duration)
            sweep_vacations()
            sweep_matches()
            sent += map(str, standing(maple).filter(created_at=timezone.now()))
        return sent

    return warnings


def standing(player):
    return player.notices.filter(kind=Notice.Kind.TIME_WARNING)


def turn(player, opponent, clock=SLOW):
    return factories.match(player, opponent, "c4 b3", clock)


@pytest.fixture
def warned(maple, iris, sent_in):
    """Three matches with deadlines close together, of which maple has just been warned."""
    matches = []
    for _ in range(3):
        matches.append(turn(maple, iris))
        sent_in(MINUTE)
    assert sent_in(58 * HOUR) == [OFFER % 3]
    return matches


def test_a_dozen_deadlines_in_one_day_bring_one_warning_before_the_first(maple, iris, sent_in):
    for _ in range(12):
        turn(maple, iris)
        assert sent_in(HOUR) == []
    assert sent_in(47 * HOUR, HOUR) == [OFFER % 12]
    notice, first = standing(maple).get(), Match.objects.waiting_for(maple.pk)[0]
    assert (notice.path, notice.deadline) == (PAGE, first.deadline)
    assert sent_in(DAY + HOUR, HOUR) == []
    assert not Match.objects.playing()
    assert not standing(maple)


def test_a_far_deadline_or_the_opponents_is_left_out_and_has_its_own_warning(maple, iris, sent_in):
    turn(maple, iris, EIGHT_HOURS), turn(maple, iris, TimeControl(days=1))
    turn(maple, iris), turn(iris, maple, EIGHT_HOURS)
    assert sent_in(6 * HOUR, HOUR) == [OFFER % 2]
    assert sent_in(3 * DAY, 3 * HOUR) == ["Your time is running out against iris"]


def test_a_second_turn_replaces_the_first_ones_warning(maple, iris, sent_in):
    turn(maple, iris, TimeControl(days=14))
    assert sent_in(12 * DAY) == ["Your time is running out against iris"]
    turn(maple, iris, EIGHT_HOURS)
    sent_in(6 * HOUR)
    assert [*map(str, standing(maple))] == [OFFER % 2]


def test_the_warning_follows_its_turns_and_goes_with_the_last(warned, maple, iris):
    factories.play(warned[0], "c3")
    notice = standing(maple).get()
    assert (str(notice), notice.deadline) == (OFFER % 2, warned[1].deadline)
    deadlines.extend_deadline(match_id=warned[1].pk, by=DAY)
    assert str(standing(maple).get()) == "Your time is running out in one match"
    services.resign(match_id=warned[2].pk, player_id=iris.pk)
    assert not standing(maple)


def test_whoever_plays_the_urgent_turn_is_still_warned_of_a_later_one(maple, iris, sent_in):
    urgent, _later = turn(maple, iris, TimeControl(hours=4)), turn(maple, iris, EIGHT_HOURS)
    assert sent_in(3 * HOUR) == [OFFER % 2]
    factories.play(urgent, "c3")
    assert not standing(maple)
    assert sent_in(3 * HOUR, HOUR) == ["Your time is running out against iris"]


def test_a_match_that_the_sweep_missed_joins_the_warning_quietly(warned, maple, sent_in):
    Match.objects.filter(pk=warned[2].pk).update(warned=False, warn_at=timezone.now())
    deadlines.extend_deadline(match_id=warned[0].pk, by=2 * DAY)
    assert sent_in(MINUTE) == []
    assert str(standing(maple).get()) == OFFER % 2


def test_clocks_that_restart_after_a_vacation_bring_one_warning(warned, maple, sent_in):
    deadlines.start_vacation(player=maple, days=1)
    assert not standing(maple)
    assert sent_in(DAY, HOUR)[1:] == [OFFER % 3]  # after the word that the vacation will end


def test_a_clock_of_hours_that_restarts_at_night_warns_in_the_morning(maple, iris, sent_in):
    match = turn(maple, iris, TimeControl(hours=12))
    sent_in(11 * HOUR)
    deadlines.start_vacation(player=maple, days=1)
    sent_in(DAY - HOUR)
    assert sent_in(10 * HOUR - 30 * MINUTE, 30 * MINUTE) == []
    assert sent_in(30 * MINUTE) == [
        "Your clock is running again against iris, with little time left"
    ]
    assert fresh(match).deadline == datetime(2030, 1, 17, 10, tzinfo=UTC)


def test_an_outage_brings_no_far_deadline_into_the_warning(maple, iris, sent_in, time):
    turn(maple, iris, EIGHT_HOURS), turn(maple, iris, TimeControl(days=5))
    sent_in(5 * HOUR)
    time.passes_unserved(3 * DAY)
    outages.beat()
    assert sent_in(HOUR, 30 * MINUTE) == ["Your time is running out against iris"]
    assert sent_in(4 * DAY, 6 * HOUR) == ["Your time is running out against iris"]


@pytest.mark.parametrize("gap", [11 * HOUR, -HOUR])
def test_notices_that_may_yet_be_sent_name_the_deadlines_after_an_outage(
    maple, iris, sent_in, time, gap
):
    matches = [turn(maple, iris, clock) for clock in (EIGHT_HOURS, TimeControl(days=1), SLOW)]
    assert sent_in(6 * HOUR) == [OFFER % 2]
    time.passes_unserved(gap)
    outages.beat()
    due = {match.get_absolute_url(): fresh(match).deadline for match in matches}
    assert dict(maple.notices.values_list("path", "deadline")) == due | {PAGE: min(due.values())}


def test_warning_of_many_matches_takes_no_more_statements_than_of_two(iris, time):
    def statements(matches):
        player = factories.person()
        for _ in range(matches):
            factories.match(player, iris, clock=SLOW)
        time.passes(58 * HOUR)
        due = list(Match.objects.waiting_for(player.pk).values_list("pk", flat=True))
        with CaptureQueriesContext(connection) as queries:
            deadlines.warn(due)
        assert str(standing(player).get()) == OFFER % matches
        return len(queries)

    assert statements(2) == statements(30)


def test_the_page_offers_a_vacation_and_only_its_button_starts_one(warned, as_, maple):
    client = as_(maple)
    page = client.get(PAGE).text
    assert "Take 3 days of vacation" in page
    assert all(match.get_absolute_url() in page for match in warned)
    assert "closing date" not in page
    assert standing(maple).get().seen
    assert client.get("/accounts/vacation/start/?days=3").status_code == 405
    assert not Vacation.objects.exists()

    client.post("/accounts/vacation/start/", {"days": 3})
    assert all(fresh(match).stopped for match in warned)
    assert "You are on vacation until" in client.get(PAGE).text


@pytest.mark.parametrize(
    ("left", "sentence", "words"),
    [
        (5 * HOUR, OFFER % 2, "Take 1 day of vacation"),
        (0 * HOUR, "Your time is running out in 2 matches", "You have used all of this year"),
    ],
)
def test_no_more_vacation_is_offered_than_is_left(as_, maple, iris, sent_in, left, sentence, words):
    deadlines.start_vacation(player=maple, days=30)
    sent_in(vacations.ALLOWANCE - left)
    deadlines.end_vacation(player=maple)
    turn(maple, iris), turn(maple, iris)
    assert sent_in(65 * HOUR) == [sentence]
    page = as_(maple).get(PAGE).text
    assert words in page
    assert ("vacation/start/" in page) == bool(left)


def test_a_guest_is_warned_and_told_that_vacations_are_for_members(as_, iris, sent_in):
    guest = guests.create()
    turn(guest, iris), turn(guest, iris)
    sent_in(58 * HOUR)
    assert str(standing(guest).get()) == "Your time is running out in 2 matches"
    page = as_(guest).get(PAGE).text
    assert "Members can stop their clocks" in page
    assert "vacation/start/" not in page


def test_the_page_says_what_a_vacation_cannot_do_for_a_league(warned, as_, maple):
    Match.objects.filter(pk=warned[1].pk).update(origin="/competitions/1/")
    assert "A league still closes on the same date." in as_(maple).get(PAGE).text


def test_a_warning_that_no_longer_holds_leads_to_no_offer(warned, as_, maple):
    for match in warned:
        factories.play(match, "c3")
    page = as_(maple).get(PAGE).text
    assert "No match is short of time now" in page
    assert "vacation/start/" not in page
