"""Silence, crowds and restarts on real PostgreSQL and Redis."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests.live.test_scaled import cluster, match_between, match_id, newcomer  # noqa: F401
from tests.live.test_stopping import status_when_stopped_while_busy
from tests.live.visitor import Socket, Visitor
from tests.servers import eventually

# ruff: noqa: F811
POOL = 16
OTHERS = "FROM pg_stat_activity WHERE datname = 'okiya' AND pid <> pg_backend_pid()"


def connections(cluster):
    return cluster.sql(f"SELECT 1 {OTHERS}").rowcount


@pytest.mark.slow
def test_300_sockets_outlast_1000_pages_and_30_s_of_silence_within_the_pool(cluster):
    opener, _, path = match_between(cluster)
    elsewhere = next(web.url for web in cluster.webs if web.url != opener.url)
    before = connections(cluster)
    with ExitStack() as stack, ThreadPoolExecutor(40) as threads:
        watchers = [stack.enter_context(Socket(elsewhere, path)) for _ in range(300)]
        assert all(watcher.frame() for watcher in watchers)
        silent_since = time.monotonic()
        pages = threads.map(lambda _: Visitor(elsewhere).get("/ladder/"), range(1000))
        # The workers' own pools may grow by a few meanwhile.
        assert max(connections(cluster) for _ in pages) <= before + POOL + 4
        time.sleep(max(0, silent_since + 30 - time.monotonic()))
        with opener.socket(path) as own:
            own.move(own.frame())
            assert all(watcher.frame().step == 1 for watcher in watchers)


@pytest.mark.slow
def test_the_same_worker_carries_on_after_redis_restarts_twice(cluster):
    *_, overdue = match_between(cluster)
    player = newcomer(cluster.webs[0])
    player.post("/play/", bot="Sparrow")
    with player.socket(player.path) as socket:
        frame = socket.frame(lambda frame: "my-turn" in frame.classes)
        cluster.redis.kill()
        socket.move(frame)
        assert socket.frame().step == frame.step + 1
        cluster.sql(f"UPDATE matches_match SET deadline = now() WHERE id = {match_id(overdue)}")
        cluster.redis.start()
        time.sleep(1)  # long enough for some of its clients to have come back
        cluster.redis.kill()
        cluster.redis.start()
        assert socket.frame().step == frame.step + 2
    eventually(lambda: "made no first move" in player.get(overdue))


def test_a_pool_full_of_dead_connections_serves_the_next_page(cluster):
    visitor = Visitor(cluster.webs[0].url)
    waiting = f"SELECT 1 {OTHERS} AND wait_event_type = 'Lock' AND query LIKE '%%ladder_rating%%'"
    with ThreadPoolExecutor(POOL) as threads, psycopg.connect(cluster.database) as lock:
        lock.execute("LOCK ladder_rating")
        pages = threads.map(visitor.get, ["/ladder/"] * POOL)
        eventually(lambda: cluster.sql(waiting).rowcount >= POOL - 1)  # a beat may have one
    assert all(pages)
    cluster.sql(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")  # as a restart does
    assert visitor.get("/ladder/")


def test_a_busy_daphne_ends_when_asked(cluster):
    assert status_when_stopped_while_busy(cluster.webs[0]) == 0
    cluster.webs[0].start()
