from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import services as lobby
from games.lobby.tasks import sweep_challenges
from games.matches import outages, storage
from games.matches.models import Heartbeat
from games.matches.tasks import play_bot_turn, sweep_matches
from tests import factories
from tests.factories import LIVE, SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
SECOND, HOUR, WEEK = timedelta(seconds=1), timedelta(hours=1), timedelta(days=7)


def left(match):
    return fresh(match).deadline - timezone.now()


@pytest.mark.parametrize("clock", [LIVE, SLOW])
def test_an_outage_is_credited_once_and_flags_nobody(maple, iris, time, clock):
    match = factories.match(maple, iris, "c4 b3", clock)
    time.passes(30 * SECOND)
    before = left(match)
    time.passes_unserved(WEEK)
    sweep_matches()
    outages.beat()
    outages.beat()
    sweep_matches()
    assert left(match) == before
    assert fresh(match).revision > match.revision  # so that open pages get the new deadline


def test_a_move_that_beats_the_heartbeat_is_judged_after_the_credit(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(30 * SECOND)
    time.passes_unserved(WEEK)
    assert factories.play(match, "c3").seats[0].time_left == 152 * SECOND


def test_a_deadline_missed_before_the_outage_still_counts(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(181 * SECOND)
    time.passes_unserved(WEEK)
    outages.beat()
    sweep_matches()
    assert fresh(match).ending == "time"


def test_a_turn_that_a_bot_handed_over_during_the_outage_starts_afresh(maple, time):
    match = factories.match(maple, factories.bot(), "c4 b3 c3")
    time.passes_unserved(WEEK)
    play_bot_turn(match.pk, match.version)
    time.passes_unserved(WEEK)
    outages.beat()
    assert left(match) == 182 * SECOND


def test_ordinary_beats_credit_nothing(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    for _ in range(10):
        time.passes_unserved(outages.INTERVAL)
        outages.beat()
    assert left(match) == 170 * SECOND


def test_challenges_wait_out_an_outage(maple, iris, time):
    challenge = lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[iris])
    time.passes_unserved(WEEK)
    sweep_challenges()
    assert lobby.accept(challenge_id=challenge.pk, player=iris).match


@pytest.mark.parametrize("clock", [LIVE, SLOW])
def test_a_clock_keeps_its_time_when_the_system_clock_is_set_back(maple, iris, time, clock):
    match = factories.match(maple, iris, "c4 b3", clock)
    time.passes(30 * SECOND)
    before = left(match)
    time.passes_unserved(-HOUR)
    outages.beat()
    sweep_matches()
    assert left(match) == before
    assert fresh(match).revision > match.revision


def test_a_move_just_after_the_system_clock_is_set_back_gains_nothing(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(30 * SECOND)
    time.passes_unserved(-HOUR)
    assert factories.play(match, "c3").seats[0].time_left == 152 * SECOND
    assert left(match) == 180 * SECOND


def test_a_match_begun_just_after_the_system_clock_is_set_back_loses_nothing(maple, iris, time):
    time.passes_unserved(-HOUR)
    match = factories.match(maple, iris)
    before = left(match)
    outages.beat()
    assert left(match) == before


@pytest.mark.parametrize("step", [WEEK, -HOUR])
def test_a_match_that_was_locked_while_the_others_were_credited_is_credited_next(
    maple, iris, time, step
):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(30 * SECOND)
    before, since = left(match), timezone.now()
    time.passes(step)
    Heartbeat.objects.create(source=f"match {match.pk}", at=since)
    sweep_matches()
    time.passes(SECOND)
    sweep_matches()
    assert left(match) == before - SECOND


def test_a_move_is_not_charged_for_an_outage_while_it_waits_for_the_lock(
    maple, iris, time, monkeypatch
):
    match, waits, locked = factories.match(maple, iris, "c4 b3"), [WEEK], storage.lock

    def locked_after_a_wait(match_id):
        if waits:
            time.passes_unserved(waits.pop())
        return locked(match_id)

    time.passes(30 * SECOND)
    monkeypatch.setattr(storage, "lock", locked_after_a_wait)
    assert factories.play(match, "c3").seats[0].time_left == 152 * SECOND


@pytest.mark.parametrize("gap", [WEEK, -HOUR])
def test_the_wait_for_a_player_to_come_is_moved_too(maple, iris, time, gap):
    challenge = lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[iris])
    match = lobby.accept(challenge_id=challenge.pk, player=iris).match
    time.passes(30 * SECOND)
    before = left(match)
    time.passes_unserved(gap)
    sweep_matches()
    outages.beat()
    sweep_matches()
    assert (fresh(match).awaits_players, left(match)) == (True, before)
