"""A competition's match cannot be aborted, and whoever does not come loses it."""

from datetime import timedelta

import pytest

from games.matches import arrivals, deadlines, services
from games.matches.audit import matches as audit
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms, TimeControl
from okiya_site.common.refusals import Invalid, TooLate
from tests import factories
from tests.factories import LIVE, SLOW, fresh
from tests.games.matches.test_stand_ins import step, until

pytestmark = pytest.mark.usefixtures("time")
CUP = services.Origin("The <b>cup</b>", "/competitions/7/")


def start(terms, seats=2):
    players = [factories.person() for _ in range(seats)]
    return services.start(terms=terms, players=players, origin=CUP, await_players=True)


@pytest.mark.parametrize("clock", [LIVE, SLOW])
@pytest.mark.parametrize("service", [services.abort, services.stop_waiting])
def test_it_cannot_be_aborted_and_its_page_does_not_offer_to(clock, service):
    match = start(factories.terms(clock))
    player_id = match.seats[1].player_id
    with pytest.raises(TooLate, match="cannot be aborted"):
        service(match_id=match.pk, player_id=player_id)
    page = Display(match, player_id).render()
    assert 'value="abort"' not in page
    assert 'value="stop_waiting"' not in page
    assert 'href="/competitions/7/">The &lt;b&gt;cup&lt;/b&gt;</a>' in page


def test_it_cannot_be_abandoned_by_consent():
    match = until(start(Terms("iki", {}, SLOW, rated=True), 3), lambda match: match.under_way)
    with pytest.raises(Invalid, match="cannot be called off"):
        services.offer_draw(match_id=match.pk, player_id=match.seats[0].player_id)


@pytest.mark.parametrize("clock", [LIVE, SLOW])
@pytest.mark.parametrize("late", [0, 1])
def test_whoever_makes_no_first_move_loses_the_match_but_no_rating(time, clock, late):
    match = start(factories.terms(clock))
    for seat in match.seats:
        deadlines.see(seat.player_id, match.pk, lasts=arrivals.FETCHED)
    match = step(match) if late else fresh(match)
    time.passes(match.deadline - match.clock_started_at + timedelta(seconds=1))
    sweep_matches()
    match = fresh(match)
    assert (match.status, match.ending, match.ended_by) == ("finished", "no_show", late)
    assert (match.seats[late].result, match.rating_changes.count()) == ("loss", 0)
    assert not match.seats[late].lapsed_at
    assert not list(audit.faults(match))


def test_whoever_has_moved_and_then_looks_away_is_no_no_show(time):
    match = start(factories.terms())
    step(match)
    time.passes(timedelta(seconds=30))
    deadlines.see(match.seats[1].player_id, match.pk, lasts=arrivals.FETCHED)
    time.passes(timedelta(seconds=31))
    sweep_matches()
    match = fresh(match)
    assert (match.is_playing, match.awaits_players, match.to_move) == (True, False, 1)
    assert not list(audit.faults(match))


def test_the_movers_clock_counts_down_to_the_end_of_the_time_for_a_first_move():
    match = start(Terms("iki", {}, TimeControl(600, 10), rated=True))
    for seat in match.seats:
        deadlines.see(seat.player_id, match.pk, lasts=arrivals.FETCHED)
    other, own = Display(fresh(match), match.waiting_for_id).places
    assert (own.running, own.time_left) == (True, timedelta(minutes=1))
    assert (other.running, other.time_left) == (False, timedelta(minutes=10))
