"""Locks that are never released, a full disk and a frozen server, on real PostgreSQL."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from types import SimpleNamespace

import psycopg
import pytest

from tests import servers
from tests.live.test_pauses import refusal, says_paused
from tests.live.test_scaled import match_between, match_id, newcomer
from tests.live.troubles import too_many_sockets
from tests.live.visitor import Socket
from tests.servers import eventually

pytestmark = pytest.mark.slow
WEB = "FROM matches_heartbeat WHERE source = 'web'"
CLOCK_STOPPED_AT = f"greatest(clock_started_at, (SELECT at {WEB}))"  # it may not have run yet


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """One `okiya serve`, which stands for both of the web processes that `match_between` wants."""
    with ExitStack() as stack:
        postgres = stack.enter_context(servers.Postgres())
        env = {"OKIYA_DATA_DIR": str(tmp_path_factory.mktemp("data")), "DATABASE_URL": postgres.url}
        web = stack.enter_context(servers.embedded(env=env))
        sql = stack.enter_context(psycopg.connect(postgres.url, autocommit=True)).execute
        yield SimpleNamespace(postgres=postgres, webs=[web, web], sql=sql)


@contextmanager
def table(cluster):
    """A new match, with its opener's page open."""
    eventually(lambda: is_healthy(cluster))
    opener, _, path = match_between(cluster)
    row = f"FROM matches_match WHERE id = {match_id(path)}"
    with Socket(opener.url, path, opener.cookie("sessionid"), patience=90) as page:
        yield SimpleNamespace(opener=opener, path=path, row=row, page=page, frame=page.frame())


@contextmanager
def locked(cluster, rows):
    with psycopg.connect(cluster.postgres.url) as holder:
        holder.execute(f"SELECT 1 {rows} FOR UPDATE")
        yield


def value(cluster, query):
    return cluster.sql(f"SELECT {query}").fetchone()[0]


def is_healthy(cluster):
    return cluster.webs[0].is_ready()


def is_refused(game):
    game.page.move(game.frame)
    return game.page.next("failed", "refused")["type"] == "failed"


def plays(game):
    eventually(lambda: not says_paused(game.page))
    game.page.move(game.frame)
    return game.page.frame(lambda frame: frame.step == 1)


def test_a_locked_heartbeat_pauses_play_until_it_is_released(cluster):
    with table(cluster) as game:
        with locked(cluster, WEB):
            time_left = value(cluster, f"deadline - {CLOCK_STOPPED_AT} {game.row}")
            eventually(lambda: says_paused(game.page))
            eventually(lambda: value(cluster, f"now() - at > '4 s' {WEB}"))
            assert is_refused(game)
            assert not is_healthy(cluster)
            released_at = value(cluster, "now()")
        eventually(lambda: value(cluster, f"deadline {game.row}") >= released_at + time_left)
        assert plays(game)


def test_a_locked_match_loses_no_time_and_holds_up_no_other(cluster):
    with table(cluster) as stuck, table(cluster) as free, ThreadPoolExecutor(20) as threads:
        with locked(cluster, stuck.row):
            time_left = value(cluster, f"deadline - now() {stuck.row}")
            assert is_refused(stuck)
            move = {"move": stuck.frame.legal[0], "version": stuck.frame.version}
            posts = threads.map(
                refusal, [lambda: stuck.opener.post(f"{stuck.path}act/", **move)] * 40
            )
            assert plays(free)
            assert all("could not save that" in page for page in posts)

            # Nor does it keep an outage of the whole site from ending.
            before = value(cluster, f"deadline {free.row}")
            cluster.sql(
                "UPDATE matches_heartbeat SET at = at - interval '1 h' WHERE source = 'web'"
            )
            eventually(lambda: value(cluster, f"deadline {free.row}") > before)
            released_at = value(cluster, "now()")
        due = released_at + time_left - timedelta(seconds=1)
        eventually(lambda: value(cluster, f"deadline {stuck.row}") >= due)
        assert plays(stuck)


def test_a_locked_match_that_waits_for_its_players_counts_as_stalled(cluster):
    eventually(lambda: is_healthy(cluster))
    maker, friend = (newcomer(web) for web in cluster.webs)
    maker.post("/play/", against="link")
    friend.post(f"{maker.path}accept/")
    number = match_id(friend.path)
    with locked(cluster, f"FROM matches_match WHERE id = {number}"):
        refusal(lambda: maker.post(f"{friend.path}seen/"))
        assert value(cluster, f"count(*) FROM matches_heartbeat WHERE source = 'match {number}'")


def test_a_disk_with_room_for_a_beat_and_none_for_a_move_pauses_play(cluster):
    # A full PostgreSQL still rewrites a row in place, and refuses whatever needs a new page.
    cluster.sql("""
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'
    """)
    with table(cluster) as game:
        cluster.sql("""
            CREATE TRIGGER moves BEFORE INSERT ON matches_move EXECUTE FUNCTION no_room();
            CREATE TRIGGER beats BEFORE UPDATE ON matches_heartbeat FOR EACH ROW
                WHEN (length(NEW.padding) > 8192) EXECUTE FUNCTION no_room()
        """)
        try:
            assert is_refused(game)
            eventually(lambda: value(cluster, f"now() - at > '4 s' {WEB}"))
            assert says_paused(game.page)
            assert not is_healthy(cluster)
        finally:
            cluster.sql("DROP FUNCTION no_room CASCADE")
        assert plays(game)


def test_a_frozen_postgresql_pauses_play_until_it_thaws(cluster):
    with table(cluster) as game:
        before = value(cluster, f"deadline {game.row}")
        backends = [pid for (pid,) in cluster.sql("SELECT pid FROM pg_stat_activity")]
        processes = [cluster.postgres.process.pid, *backends]
        try:
            for pid in processes:
                os.kill(pid, signal.SIGSTOP)
            eventually(lambda: says_paused(game.page))
            assert not is_healthy(cluster)
            assert "pausedSince" in game.opener.get(f"{game.path}poll/")
            assert is_refused(game)
        finally:
            for pid in processes:
                os.kill(pid, signal.SIGCONT)
        eventually(lambda: value(cluster, f"deadline {game.row}") > before + timedelta(seconds=3))
        assert plays(game)


def test_a_process_without_descriptors_plays_on_while_another_runs_the_clocks(cluster):
    web, beats = cluster.webs[0], "UPDATE matches_heartbeat SET at = now() WHERE source = 'web'"
    with table(cluster) as game, too_many_sockets(web):
        eventually(lambda: says_paused(game.page))
        eventually(lambda: cluster.sql(beats) and not says_paused(game.page))
        game.page.move(game.frame)
        assert game.page.frame(lambda frame: frame.step == 1)


LIMITS = """
from celery.signals import worker_init
from django.db import OperationalError, connection, transaction
from okiya_site.postgresql import time_outs
from okiya_site.common import transactions

def show(*names):
    with connection.cursor() as cursor:
        print(*(cursor.execute(f"SHOW {name}_timeout").fetchone()[0] for name in names))

with transaction.atomic():
    show("statement", "lock")
worker_init.send(None)
with transaction.atomic():
    show("statement", "lock")
with transactions.brief():
    show("lock", "idle_in_transaction_session")
show("statement", "lock")
time_outs.STATEMENT = 0
try:
    connection.cursor().execute("SELECT pg_sleep(600)")
except OperationalError:
    print("gave up")
connection.close()
connection.ensure_connection()
pooled = connection.connection
print(pooled.info.get_parameters()["connect_timeout"], pooled.in_use)
connection.close()
print(pooled.in_use)
"""


def test_limits_bind_a_server_and_no_command_and_leave_nothing_in_the_session(cluster):
    command = [sys.executable, "-m", "okiya_site", "shell", "--no-imports", "-c", LIMITS]
    ran = subprocess.run(command, env=cluster.webs[0].env, capture_output=True, text=True)
    expected = ["0 0", "30s 10s", "2s 15s", "0 0", "gave up", "5 True", "False"]
    assert ran.stdout.splitlines() == expected, ran.stderr
    sleeping = "count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    eventually(lambda: not value(cluster, sleeping))
