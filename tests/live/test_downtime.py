"""Ten hours in which a real server does not run. They pass by moving every stored time back."""

import signal
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from games.matches import outages
from games.matches.models import Heartbeat, Match
from tests import factories
from tests.factories import LIVE, fresh
from tests.servers import eventually

TEN_HOURS = timedelta(hours=10)


def ten_hours_pass():
    with transaction.atomic():
        Heartbeat.objects.update(at=F("at") - TEN_HOURS)
        columns = "deadline", "clock_started_at", "missed_at", "claim_at", "warn_at"
        Match.objects.update(**{column: F(column) - TEN_HOURS for column in columns})


def switch_off(site):
    site.kill()
    ten_hours_pass()
    return site.start


def sleep(site):
    # Holding the locks, so that it does not fall asleep with one. On SQLite a transaction does.
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("LOCK matches_heartbeat, matches_match IN EXCLUSIVE MODE")
        site.process.send_signal(signal.SIGSTOP)
        ten_hours_pass()
    return lambda: site.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("go_down", [switch_off, sleep])
def test_it_is_charged_to_nobody(site, go_down):
    live, slow = (
        factories.match(factories.person(), factories.person(), "c4 b3", clock)
        for clock in (LIVE, factories.SLOW)
    )
    Match.objects.filter(pk=slow.pk).update(deadline=timezone.now() + timedelta(hours=1))
    eventually(lambda: outages.last() and outages.last() > slow.started_at + outages.INTERVAL)
    come_back = go_down(site)
    down_since = outages.last()
    before = [fresh(match).deadline - down_since for match in (live, slow)]

    woken = timezone.now()
    come_back()
    eventually(Heartbeat.objects.filter(source="sweep", at__gt=woken).exists)
    for match, time_left in zip((live, slow), before, strict=True):
        assert fresh(match).is_playing
        assert woken <= fresh(match).deadline - time_left <= timezone.now()
    assert factories.play(live, "c3").steps == 3
