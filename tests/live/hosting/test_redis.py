"""A real Redis that hangs, that is shared, and that asks for TLS and a password."""

import json
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest
from redis import Redis

from tests import servers
from tests.live.test_scaled import cluster, match_between, newcomer  # noqa: F401
from tests.live.visitor import Socket, Visitor
from tests.servers import eventually

# ruff: noqa: F811
WITHOUT_DATABASE = {"DATABASE_URL": f"postgresql://127.0.0.1:{servers.free_port()}/unused"}


def okiya(*arguments, env):
    command = servers.Process(sys.executable, "-m", "okiya_site", *arguments, env=env)
    ended = subprocess.run(command.command, env=command.env, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return SimpleNamespace(said=ended.stdout.strip(), logged=ended.stderr)


def connections_made(cluster):
    with Redis.from_url(cluster.redis.url) as redis:
        return redis.info("stats")["total_connections_received"]


def test_api_calls_share_their_connections(cluster):
    web = cluster.webs[0]
    Visitor(web.url).sign_up("caller", "caller@example.org")
    program = Visitor(web.url)
    program.headers["Authorization"] = f"Bearer {okiya('token', 'caller', env=web.env).said}"
    before = connections_made(cluster)
    for _ in range(100):
        assert "caller" in json.loads(program.get("/api/v1/me")).values()
    assert connections_made(cluster) - before < 25  # the workers may be making their first


@pytest.mark.slow
def test_play_and_logins_go_on_while_redis_hangs_and_all_catches_up(cluster):
    web, other_web = cluster.webs
    opener, answerer, path = match_between(cluster)
    Visitor(web.url).sign_up("returning", "returning@example.org")
    bots_opponents = [newcomer(web) for _ in range(9)]  # more than there are threads for moves
    with ExitStack() as stack:
        run = stack.enter_context
        against_bots = []
        for player in bots_opponents:
            player.post("/play/", bot="Sparrow")
            socket = run(player.socket(player.path))
            against_bots.append((socket, socket.frame(lambda frame: "my-turn" in frame.classes)))

        with cluster.redis.paused():
            for socket, frame in against_bots:
                socket.move(frame)
            for socket, frame in against_bots:
                assert socket.frame().step == frame.step + 1
            eventually(lambda: "Going on without Redis" in web.log)

            one, other = run(opener.socket(path, web.url)), run(answerer.socket(path, web.url))
            one.move(one.frame())
            reply_to = other.frame(lambda frame: frame.step == 1)  # with no ping, so by broadcast
            assert Visitor(web.url).log_in("returning")
            guesser = Visitor(web.url)
            guesser.get("/accounts/login/")
            for _ in range(6):
                page = guesser.post("/accounts/login/", login="returning", password="wrong")
            assert "Too many" in page
            with pytest.raises(HTTPError, match="503"):
                guesser.get("/readyz")
            assert web.log.count("Going on without Redis") == 1  # so it was waited for once

        eventually(lambda: "Redis answers again" in web.log)
        with Redis.from_url(cluster.redis.url) as redis:
            eventually(lambda: redis.pubsub_channels(f"*match*{path.split('/')[2]}"))
        with answerer.socket(path, other_web.url) as elsewhere:
            elsewhere.move(reply_to)
            assert one.frame(lambda frame: frame.step == 2)
        for socket, frame in against_bots:
            socket.send("ping")
            assert socket.frame().step == frame.step + 2
    assert "Traceback" not in web.log


ANNOUNCE = """
from okiya_site.common.after_commit import broadcast
from accounts.notifications import nudges
broadcast(nudges.group({id}), {{"type": "pass_on", "message": {{"type": "word", "from": {db}}}}})
"""


def test_a_site_on_another_database_is_not_heard(cluster):
    web = cluster.webs[0]
    player = Visitor(web.url).sign_up("listener", "listener@example.org")
    (id,) = cluster.sql("SELECT id FROM accounts_user WHERE username = 'listener'").fetchone()
    with Socket(web.url, "/", player.cookie("sessionid")) as page:
        for db in 1, 0:
            env = web.env | {"REDIS_URL": f"{cluster.redis.url[:-1]}{db}"}
            assert not okiya("shell", "-v0", "-c", ANNOUNCE.format(id=id, db=db), env=env).logged
        assert page.next("word")["from"] == 0


USE_EVERY_CLIENT = """
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.cache import cache
from okiya_site.celery import app
cache.set("key", 1)
async_to_sync(get_channel_layer().group_send)("group", {"type": "word"})
try:
    app.send_task("task")
except Exception as error:
    print(error)
"""


def test_every_client_reads_a_tls_address_alike_and_checks_the_certificate(tmp_path):
    certificate, key = servers.self_signed(tmp_path)
    password = "a,b;c@d"
    options = "--port", 0, "--tls-port", "{port}", "--tls-auth-clients", "no"
    files = "--tls-cert-file", certificate, "--tls-key-file", key
    with servers.Redis(*options, *files, "--requirepass", password) as server:
        url = f"rediss://:a,b;c%40d@127.0.0.1:{server.port}/2"
        trusting = f"{url}?ssl_ca_certs={certificate}"
        env = WITHOUT_DATABASE | {"OKIYA_DATA_DIR": str(tmp_path)}
        use = "shell", "-v0", "-c", USE_EVERY_CLIENT
        with Redis.from_url(trusting) as redis:
            assert "certificate verify failed" in okiya(*use, env=env | {"REDIS_URL": url}).said
            assert redis.keys() == []

            used = okiya(*use, env=env | {"REDIS_URL": trusting})
            assert (used.said, used.logged) == ("", "")
            assert redis.exists(":1:key", "sweep") == 2
            assert redis.info("commandstats")["cmdstat_publish"]["calls"] == 1


SEND_A_TASK_FOR_LATER = """
from okiya_site.celery import app
app.send_task("games.matches.tasks.report_in", ["own"], queue="own", countdown=600)
"""


@pytest.mark.slow
def test_a_worker_that_holds_a_task_outlives_its_redis(tmp_path):
    with servers.Redis() as redis:
        env = WITHOUT_DATABASE | {"OKIYA_DATA_DIR": str(tmp_path), "REDIS_URL": redis.url}
        command = sys.executable, "-m", "celery", "-A", "okiya_site", "worker", "-c1", "-Qown"
        with servers.Process(*command, env=env) as worker, Redis.from_url(redis.url) as client:
            okiya("shell", "-v0", "-c", SEND_A_TASK_FOR_LATER, env=env)
            eventually(lambda: not client.exists("own"), 60)
            redis.kill()
            eventually(lambda: "Cannot connect" in worker.log or worker.process.poll() is not None)
            assert worker.process.poll() is None


def test_wrong_passwords_are_limited_while_redis_is_too_full_to_count_them():
    script = (
        "import time; from okiya_site.common.rate_limits import Limit\n"
        "limit = Limit('tries', 2, 60)\n"
        "for _ in range(2): limit.allows('me'); time.sleep(0.6)\n"
        "print(limit.is_reached('me'))"
    )
    with servers.Redis() as server, Redis.from_url(server.url) as redis:
        redis.config_set("maxmemory", 1)
        env = WITHOUT_DATABASE | {"REDIS_URL": server.url}
        assert okiya("shell", "-v0", "-c", script, env=env).said == "True"
