"""While a real server cannot take a move, it says so, and no clock runs."""

import json
import time
from datetime import timedelta
from http.client import HTTPConnection
from urllib.error import HTTPError

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from games.api import tokens
from games.matches import outages
from games.matches.models import Heartbeat, Match
from tests import factories
from tests.factories import fresh, person
from tests.live.troubles import Troubled, full_disk, too_many_sockets
from tests.live.visitor import Socket, Visitor, session_of
from tests.servers import eventually

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)


@pytest.fixture(scope="module")
def site(transactional_db, tmp_path_factory):
    with Troubled(tmp_path_factory.mktemp("troubled")) as server:
        yield server


@pytest.fixture
def match(site):
    return factories.match(person(), person(), "c4 b3")


@pytest.fixture
def page(site, match):
    """The socket of the player who is to move."""
    with Socket(site.url, match.get_absolute_url(), session_of(match.waiting_for)) as socket:
        socket.frame()
        yield socket


@pytest.fixture
def probe(site):
    """The status at a path, over a connection that is open before any trouble starts."""
    line = HTTPConnection("127.0.0.1", site.port, timeout=30)

    def status(path="/healthz"):
        line.request("GET", path)
        with line.getresponse() as response:
            response.read()
            return response.status

    eventually(lambda: status() == 200)
    yield status
    line.close()


def says_paused(page):
    time.sleep(0.2)  # or asking again and again would break the limit on messages
    page.send("ping")
    return "pausedSince" in page.next("pong")


def time_left_at_last_beat(match):
    match = fresh(match)
    return match.deadline - max(outages.last(), match.clock_started_at)  # it may not have run yet


def wait_out_an_outage():
    eventually(lambda: timezone.now() - outages.last() > outages.OUTAGE + SECOND)


def plays_on_with(time_left, match, page, probe):
    """The clock starts again from where it stood, with nothing restarted."""
    back_at = timezone.now()
    eventually(lambda: probe() == 200)
    assert not says_paused(page)
    assert fresh(match).deadline >= back_at + time_left - SECOND
    page.send("act", move="c3", version=match.version)
    assert page.frame(lambda frame: frame.step == 3)


def refusal(send):
    with pytest.raises(HTTPError) as refused:
        send()
    assert refused.value.status == 503
    return refused.value.read().decode()


def test_too_many_sockets_stop_the_clocks(site, match, page, probe):
    with too_many_sockets(site):
        eventually(lambda: says_paused(page))
        assert probe() == probe("/readyz") == 503
        wait_out_an_outage()
        time_left = time_left_at_last_beat(match)
    plays_on_with(time_left, match, page, probe)


def test_a_move_that_waits_in_a_frozen_loop_is_not_late(site, match, page):
    with site.frozen():
        wait_out_an_outage()
        Match.objects.filter(pk=match.pk).update(deadline=outages.last() + outages.OUTAGE)
        page.send("act", move="c3", version=match.version)
    eventually(lambda: fresh(match).version > match.version)
    assert (fresh(match).steps, fresh(match).is_playing) == (3, True)


if connection.vendor == "sqlite":  # PostgreSQL's files and locks are in test_postgresql_faults.py

    def test_a_full_disk_pauses_play_by_every_way_in(site, match, page, probe):
        visitor, move = Visitor(site.url), {"move": "c3", "version": match.version}
        visitor.sign_up("latecomer").get(match.get_absolute_url())
        program, token = Visitor(site.url), tokens.create(player=match.waiting_for, label="bot")
        program.headers["Authorization"] = f"Bearer {token}"
        act, poll = (reverse(name, args=[match.pk]) for name in ("match_act", "match_poll"))
        with full_disk(site):
            page.send("act", **move)
            assert page.next("failed", "frame") == {"type": "failed", "request": "act"}
            eventually(lambda: probe() == 503)
            assert probe("/readyz") == 503
            assert says_paused(page)
            assert "No clock is running" in refusal(lambda: visitor.post(act, form_id="1", **move))
            assert "pausedSince" in visitor.get(poll)
            call = f"/api/v1/matches/{match.pk}/moves", json.dumps(move).encode()
            assert "paused" in json.loads(refusal(lambda: program.get(*call)))["detail"]
            wait_out_an_outage()
            time_left = time_left_at_last_beat(match)
        plays_on_with(time_left, match, page, probe)

    def test_a_move_that_waits_for_another_process_to_unlock_is_not_late(site, match, page, probe):
        with transaction.atomic():
            Match.objects.filter(pk=match.pk).update(deadline=outages.last() + outages.OUTAGE)
            page.send("act", move="c3", version=match.version)
            eventually(lambda: probe() == 503)
            assert "pausedSince" in Visitor(site.url).get(reverse("match_poll", args=[match.pk]))
            wait_out_an_outage()
        eventually(lambda: fresh(match).version > match.version)
        assert (fresh(match).steps, fresh(match).is_playing) == (3, True)


def test_clocks_and_sweeps_carry_on_when_the_system_clock_is_set(site, match, probe):
    others = [factories.match(person(), person(), "c4 b3") for _ in range(2)]
    eventually(lambda: outages.last() > others[-1].started_at)
    for step, other in zip((-HOUR, HOUR), others, strict=True):
        before = fresh(match).deadline
        site.step_clock(step)
        eventually(lambda before=before: abs(fresh(match).deadline - before) > HOUR / 2)
        assert 0 * SECOND < time_left_at_last_beat(match) <= 182 * SECOND
        assert not Heartbeat.objects.filter(at__gt=outages.last() + HOUR / 2).exists()

        Match.objects.filter(pk=other.pk).update(deadline=outages.last())
        eventually(lambda other=other: fresh(other).ending == "time")
        eventually(lambda: probe("/readyz") == 200)
    assert fresh(match).is_playing
