"""Both forms behind deploy/nginx.conf, over HTTPS."""

import re
import signal
import subprocess
import sys
import urllib.request
from contextlib import ExitStack
from http.client import HTTPSConnection
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest

from accounts.guests import NEW_GUESTS
from tests import servers
from tests.live.visitor import Visitor
from tests.servers import eventually


class From(urllib.request.HTTPSHandler):
    def __init__(self, address):
        super().__init__()
        self.address = address

    def https_open(self, request):
        return self.do_open(HTTPSConnection, request, source_address=(self.address, 0))


def visitor(site, address, claiming="127.0.0.99"):
    """Someone at this address, who says that they are at another."""
    someone = Visitor(site.nginx.url)
    someone.headers |= {"Origin": site.nginx.url, "X-Forwarded-For": claiming}
    someone._opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPCookieProcessor(someone.jar),
        From(address),
    )
    return someone


def readiness(web):
    try:
        return Visitor(web.url).get("/readyz")
    except HTTPError as error:
        return f"{error.code} {error.read().decode()}"


def one_process(run, env):
    return SimpleNamespace(webs=[run(servers.embedded(env=env | {"DATABASE_URL": ""}))])


def scaled(run, env):
    redis, postgres = run(servers.Redis()), run(servers.Postgres())
    env |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    celery = sys.executable, "-m", "celery", "-A", "okiya_site"
    beat = run(servers.Process(*celery, "beat", env=env))
    subprocess.run([sys.executable, "-m", "okiya_site", "migrate", "-v0"], env=beat.env, check=True)
    run(servers.Process(*celery, "worker", "--concurrency", 2, env=env))
    webs = [run(servers.daphne(env=env)) for _ in range(2)]
    return SimpleNamespace(webs=webs, redis=redis, postgres=postgres)


@pytest.fixture(scope="module", params=[one_process, scaled])
def site(request, tmp_path_factory):
    nginx = servers.Nginx(tmp_path_factory.mktemp("nginx"))
    env = {
        "OKIYA_DATA_DIR": str(tmp_path_factory.mktemp("data")),
        "OKIYA_URL": nginx.url,
        "OKIYA_PROXY_COUNT": "1",
    }
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(nginx.certificate))
        site = request.param(stack.enter_context, env)
        site.nginx = stack.enter_context(nginx.in_front_of(site.webs))
        yield site


def access_log(site):
    return (site.nginx.folder / "okiya.log").read_text()


@pytest.mark.slow
def test_pages_and_sockets_work_through_every_web_process(site):
    player = visitor(site, "127.0.0.2").sign_up("maple")
    assert all(cookie.secure for cookie in player.jar)
    assert "--paper" in player.get(re.search(r'/static/[^"]+/base.css', player.get("/"))[0])
    player.post("/play/", bot="Sparrow")
    with player.socket(player.path) as playing, player.socket(player.path) as watching:
        last = playing.play_out()
        assert watching.frame(lambda frame: "playing" not in frame.classes).step == last.step
    for web in site.webs:
        eventually(lambda: re.search(rf'/ws/.*" 101 .*:{web.port}$', access_log(site), re.M))  # noqa: B023


@pytest.mark.slow
def test_the_device_list_shows_the_clients_address(site):
    devices = visitor(site, "127.0.0.3").sign_up("iris").get("/accounts/devices/")
    assert re.findall(r"from (127[\d.]+)", devices) == ["127.0.0.3"]


@pytest.mark.slow
def test_a_limit_counts_the_clients_address_whatever_it_claims(site):
    def becomes_a_guest(address, claiming):
        guest = visitor(site, address, claiming)
        guest.get("/play/")
        guest.post("/play/", bot="Sparrow")
        return guest.path.startswith("/matches/")

    tries = [becomes_a_guest("127.0.0.4", f"127.0.1.{n}") for n in range(NEW_GUESTS.times + 1)]
    assert tries == [True] * NEW_GUESTS.times + [False]
    assert becomes_a_guest("127.0.0.5", "127.0.0.4")


@pytest.mark.slow
def test_plain_http_is_sent_to_https_and_no_log_holds_a_reset_link(site):
    someone = Visitor(site.webs[0].url)
    someone.get("/accounts/password/reset/key/1-SECRET/?next=/SECRET")
    eventually(lambda: '/accounts/password/reset/key/[hidden]" 200' in access_log(site))
    assert "SECRET" not in access_log(site) + "".join(web.log for web in site.webs)


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [2, 9], ids=["by the site", "by nginx"])
def test_a_large_body_is_refused_in_words(site, megabytes):
    with pytest.raises(HTTPError, match="413") as refusal:
        visitor(site, "127.0.0.6").get("/accounts/login/", b"x" * megabytes * 2**20)
    assert "up to 1 MB" in refusal.value.read().decode()


@pytest.mark.slow
def test_nginx_uses_a_restarted_process_at_once(site):
    someone = visitor(site, "127.0.0.6")
    for web in site.webs:
        web.kill()
    for _ in range(2):
        with pytest.raises(HTTPError, match="502"):
            someone.get("/healthz")
    assert "no live upstreams" not in site.nginx.log  # it tried every one, each time
    for web in site.webs:
        web.start()
    assert someone.get("/healthz") == "ok\n"


@pytest.mark.slow
def test_readiness_answers_on_plain_loopback_and_says_what_failed(site):
    """Last, as it ends the servers."""
    web = site.webs[0]
    eventually(lambda: readiness(web).startswith("database: ok"))
    assert "/readyz" not in access_log(site)  # nothing was redirected to the proxy
    if hasattr(site, "redis"):
        site.redis.kill()
        assert readiness(web).startswith("503 database: ok\nredis: failed\n")
        site.postgres.stop(signal.SIGINT)
        assert readiness(web).startswith("503 database: failed\nredis: failed\n")
