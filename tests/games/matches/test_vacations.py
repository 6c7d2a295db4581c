from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Club
from games.matches import deadlines, outages, vacations
from games.matches.models import Vacation
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches, sweep_vacations
from okiya_site.common.refusals import Invalid, TooLate
from tests import factories
from tests.factories import SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def match(maple, iris):
    return factories.match(maple, iris, "c4 b3", SLOW)


def left(match):
    sweep_vacations()
    sweep_matches()
    deadline = fresh(match).deadline
    return deadline and deadline - timezone.now()


def test_a_vacation_stops_the_clock_is_shown_and_ends_by_itself(match, maple, iris, client, time):
    time.passes(DAY)
    deadlines.start_vacation(player=maple, days=10)
    time.passes(9 * DAY)
    assert left(match) is None
    assert (
        "maple is on vacation until Sat 26 Jan, 12:00 UTC"
        in Display(fresh(match), iris.pk).render()
    )
    assert "On vacation until" in client.get("/players/maple/").text
    time.passes(DAY)
    assert left(match) == 2 * DAY


def test_starting_and_ending_it_three_times_in_a_turn_gains_nothing(match, maple, time):
    for times in 1, 2, 3:
        time.passes(HOUR)
        deadlines.start_vacation(player=maple, days=5)
        time.passes(DAY)
        deadlines.end_vacation(player=maple)
        assert left(match) == 3 * DAY - times * HOUR
    assert vacations.time_left(maple.pk) == 27 * DAY


def test_it_stops_only_that_players_correspondence_clocks(match, maple, iris):
    live = factories.match(iris, maple, "c4 b3")
    deadlines.start_vacation(player=iris, days=5)
    assert (left(match), left(live)) == (3 * DAY, timedelta(seconds=180))
    assert factories.play(match, "c3").stopped
    assert factories.match(iris, maple, clock=SLOW).stopped
    assert left(factories.play(match, "d1")) == 3 * DAY  # moving while away is allowed


def test_there_are_thirty_days_a_year(maple, time):
    deadlines.start_vacation(player=maple, days=20)
    with pytest.raises(TooLate):
        deadlines.start_vacation(player=maple, days=1)
    time.passes(20 * DAY)
    for days in 11, 10**9:
        with pytest.raises(Invalid, match="only 10 days of vacation left"):
            deadlines.start_vacation(player=maple, days=days)
    assert deadlines.start_vacation(player=maple, days=10).ends_at == timezone.now() + 10 * DAY
    time.passes(10 * DAY)
    with pytest.raises(Invalid, match="used all"):
        deadlines.start_vacation(player=maple, days=1)
    time.passes(365 * DAY)
    assert vacations.time_left(maple.pk) == 30 * DAY


def test_an_outage_uses_up_no_vacation(maple, time):
    deadlines.start_vacation(player=maple, days=1)
    time.passes_unserved(3 * DAY)
    outages.beat()
    assert vacations.time_left(maple.pk) == 30 * DAY
    assert vacations.current(maple.pk).ends_at == timezone.now() + DAY


def test_the_sweep_finishes_a_start_that_was_cut_short(match, maple):
    Vacation.objects.create(player=maple, started_at=timezone.now(), ends_at=timezone.now() + DAY)
    assert left(match) is None


def test_the_sites_pause_and_a_vacation_overlap_without_adding_up(match, maple, time):
    Club.objects.create(correspondence_paused=True)
    assert left(match) is None
    deadlines.start_vacation(player=maple, days=8)
    time.passes(7 * DAY)
    Club.objects.update(correspondence_paused=False)
    assert left(match) is None
    time.passes(DAY)
    assert left(match) == 3 * DAY


def test_an_extension_counts_whether_or_not_the_clock_is_stopped(match, maple):
    deadlines.extend_deadline(match_id=match.pk, by=DAY)
    deadlines.start_vacation(player=maple, days=1)
    deadlines.extend_deadline(match_id=match.pk, by=DAY)
    deadlines.end_vacation(player=maple)
    assert left(match) == 5 * DAY


def test_a_vacation_costs_a_few_statements_for_each_waiting_match_and_none_for_the_rest(
    maple, iris
):
    def statements_to_start_and_end():
        with CaptureQueriesContext(connection) as queries:
            deadlines.start_vacation(player=maple, days=1)
            deadlines.end_vacation(player=maple)
        return len(queries)

    alone = statements_to_start_and_end()
    factories.match(iris, maple, clock=SLOW)
    assert statements_to_start_and_end() == alone
    factories.match(maple, iris, clock=SLOW)
    assert statements_to_start_and_end() <= alone + 2 * 11
