"""Two Daphnes, a worker and beat, on real PostgreSQL and Redis."""

import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import count
from types import SimpleNamespace
from urllib.error import HTTPError

import psycopg
import pytest

from tests import servers
from tests.live.visitor import Socket, Visitor
from tests.push_service import PushService
from tests.servers import eventually

_numbers = count()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        run = stack.enter_context
        redis, postgres = run(servers.Redis()), run(servers.Postgres())
        env = {
            "OKIYA_DATA_DIR": str(tmp_path_factory.mktemp("scaled")),
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "EMAIL_URL": "consolemail://",
        }
        celery = sys.executable, "-m", "celery", "-A", "okiya_site"
        worker = servers.Process(*celery, "worker", "--concurrency", 2, env=env)
        subprocess.run([sys.executable, "-m", "okiya_site", "migrate"], env=worker.env, check=True)
        run(servers.Process(*celery, "beat", env=env))
        yield SimpleNamespace(
            redis=redis,
            worker=run(worker),
            webs=[run(servers.daphne(env=env)) for _ in range(2)],
            database=postgres.url,
            sql=run(psycopg.connect(postgres.url, autocommit=True)).execute,
        )


def newcomer(web):
    name = f"player{next(_numbers)}"
    return Visitor(web.url).sign_up(name, f"{name}@example.org")


def match_between(cluster):
    """A player on each Daphne, whoever opens first, and the path of their match."""
    one, other = (newcomer(web) for web in cluster.webs)
    one.post("/play/", against="link")
    opens = " my-turn" in other.post(f"{one.path}accept/")
    one.get(other.path)  # or the clocks would wait for them
    return (*((other, one) if opens else (one, other)), other.path)


def match_id(path):
    return int(path.split("/")[2])


def test_a_match_across_two_daphnes(cluster):
    opener, answerer, path = match_between(cluster)
    with opener.socket(path) as one, answerer.socket(path) as other:
        sockets, frames = [one, other], [one.frame(), other.frame()]
        while "playing" in frames[0].classes:
            mover = frames[0].step % 2
            sockets[mover].move(frames[mover])
            frames = [one.frame(), other.frame()]
    assert frames[0].step == frames[1].step >= 7
    assert all('class="change' in frame.html for frame in frames)


def test_a_bots_move_comes_from_the_worker_to_both_daphnes(cluster):
    player = newcomer(cluster.webs[0])
    player.post("/play/", bot="Kitsune")
    with player.socket(player.path) as own, Socket(cluster.webs[1].url, player.path) as spectator:
        last = own.play_out()
        assert spectator.frame(lambda frame: "finished" in frame.classes).step == last.step


def test_a_move_sent_through_both_daphnes_happens_once(cluster):
    opener, _, path = match_between(cluster)
    one, other = (opener.socket(path, web.url) for web in cluster.webs)
    with one, other:
        frames = one.frame(), other.frame()
        for tab, frame in zip((one, other), frames, strict=True):
            tab.move(frame)
        for tab in one, other:
            tab.send("ping")  # answered only after the move has been
            tab.next("pong")
    assert (
        cluster.sql(f"SELECT 1 FROM matches_move WHERE match_id = {match_id(path)}").rowcount == 1
    )


def test_a_locked_match_holds_up_no_other(cluster):
    (held, _, held_path), (free, _, free_path) = match_between(cluster), match_between(cluster)
    url = cluster.webs[0].url
    with held.socket(held_path, url) as waiting, free.socket(free_path, url) as playing:
        with psycopg.connect(cluster.database) as lock:
            lock.execute(f"SELECT 1 FROM matches_match WHERE id = {match_id(held_path)} FOR UPDATE")
            waiting.move(waiting.frame())
            eventually(lambda: cluster.sql("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount)
            playing.move(playing.frame())
            assert playing.frame().step == 1
        assert waiting.frame().step == 1


def test_many_sockets_and_pages_stay_within_the_pool(cluster):
    opener, _, path = match_between(cluster)
    with ExitStack() as stack:
        watchers = [stack.enter_context(Socket(opener.url, path)) for _ in range(300)]
        for _ in range(100):
            opener.get("/ladder/")
        with opener.socket(path) as own:
            own.move(own.frame())
            assert all(watcher.frame(lambda frame: frame.step == 1) for watcher in watchers)
        assert cluster.sql("SELECT 1 FROM pg_stat_activity WHERE datname = 'okiya'").rowcount <= 40


def test_asking_for_many_mails_through_both_daphnes_sends_few(cluster):
    player = Visitor(cluster.webs[0].url).sign_up("eager", "eager@example.org")
    for attempt in range(25):
        player.url = cluster.webs[attempt % 2].url
        for path, fields in ("password/reset/", {}), ("email/", {"action_send": ""}):
            with suppress(HTTPError):
                player.post(f"/accounts/{path}", email="eager@example.org", **fields)
    eventually(lambda: not cluster.sql("SELECT 1 FROM accounts_mail").rowcount)
    assert cluster.worker.log.count("To: eager@example.org") == 1 + 3


@pytest.mark.slow
def test_play_goes_on_without_redis_or_the_worker_and_all_catches_up(cluster):
    *_, overdue = match_between(cluster)
    player = newcomer(cluster.webs[0])
    player.post("/play/", bot="Sparrow")
    with player.socket(player.path) as socket:
        frame = socket.frame(lambda frame: "my-turn" in frame.classes)
        cluster.worker.kill()
        cluster.redis.kill()
        socket.move(frame)
        assert socket.frame().step == frame.step + 1
        cluster.sql(f"UPDATE matches_match SET deadline = now() WHERE id = {match_id(overdue)}")

        cluster.redis.start().kill()
        cluster.redis.start()
        cluster.worker.start()
        assert socket.frame().step == frame.step + 2  # by broadcast: this socket sends no pings
    eventually(lambda: "made no first move" in player.get(overdue))


def test_a_challenge_that_is_posted_on_one_daphne_is_listed_on_the_other(cluster):
    poster, viewer = (newcomer(web) for web in cluster.webs)
    with viewer.socket("/lobby/") as page:
        page.send("watch", lists=["challenges"])
        page.next("lists")
        poster.post("/play/", against="anyone")
        assert f"{poster.path}accept/" in page.next("lists")["lists"]["challenges"][0]


def test_a_push_service_that_hangs_holds_up_no_worker(cluster):
    players = [newcomer(cluster.webs[number % 2]) for number in range(3)]
    with PushService() as service:
        service.answering.clear()
        phones = [service.subscribe_visitor(player) for player in players]
        for player in players:
            player.post("/accounts/push/test/")
        eventually(lambda: len(service.requests) >= 3)  # more than the worker has processes

        Visitor(cluster.webs[0].url).sign_up("unhindered", "unhindered@example.org")
        eventually(lambda: "To: unhindered@example.org" in cluster.worker.log)
        assert not any(phone.received for phone in phones)
        service.answering.set()
        # Each Daphne gave out the key, and the stand-in checks the worker's signature against it.
        eventually(lambda: all(phone.titles[:1] == ["This is a test"] for phone in phones))
