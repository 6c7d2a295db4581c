from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import services as lobby
from games.lobby.tasks import sweep_challenges
from games.matches import heartbeat
from games.matches.tasks import play_bot_turn, sweep_matches
from tests import factories
from tests.factories import LIVE, SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
SECOND, WEEK = timedelta(seconds=1), timedelta(days=7)


def left(match):
    return fresh(match).deadline - timezone.now()


@pytest.mark.parametrize("clock", [LIVE, SLOW])
def test_an_outage_is_credited_once_and_flags_nobody(maple, iris, time, clock):
    match = factories.match(maple, iris, "c4 b3", clock)
    time.passes(30 * SECOND)
    before = left(match)
    time.passes_unserved(WEEK)
    sweep_matches()
    heartbeat.beat()
    heartbeat.beat()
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
    heartbeat.beat()
    sweep_matches()
    assert fresh(match).ending == "time"


def test_a_turn_that_a_bot_handed_over_during_the_outage_starts_afresh(maple, time):
    match = factories.match(maple, factories.bot(), "c4 b3 c3")
    time.passes_unserved(WEEK)
    play_bot_turn(match.pk, match.version)
    time.passes_unserved(WEEK)
    heartbeat.beat()
    assert left(match) == 182 * SECOND


def test_ordinary_beats_credit_nothing(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    for _ in range(10):
        time.passes_unserved(heartbeat.INTERVAL)
        heartbeat.beat()
    assert left(match) == 170 * SECOND


def test_challenges_wait_out_an_outage(maple, iris, time):
    challenge = lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[iris])
    time.passes_unserved(WEEK)
    sweep_challenges()
    assert lobby.accept(challenge_id=challenge.pk, player=iris).match
