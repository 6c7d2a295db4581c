"""What a web process refuses before Django sees it, however it was started."""

import json
import re
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed

from okiya_site.limits.bodies import MEGABYTE, MOST_CHUNKS
from okiya_site.limits.sockets import MOST_FRAMES
from tests import servers
from tests.live.visitor import Socket, Visitor

IMPORT = "/admin/quiz/question/import/"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}


def few_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (128, 1000))


@pytest.fixture(scope="module", params=["serve", "runserver", "daphne"])
def web(request, tmp_path_factory):
    env = {"OKIYA_DATA_DIR": str(tmp_path_factory.mktemp("data")), "DATABASE_URL": ""}
    options = {"env": env, "preexec_fn": few_files}
    with ExitStack() as stack:
        run = stack.enter_context
        if request.param == "serve":
            server = servers.embedded(**options)
        elif request.param == "runserver":
            server = servers.Web("manage.py", "runserver", "--noreload", "{port}", **options)
        else:
            redis, postgres = run(servers.Redis()), run(servers.Postgres())
            env |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            server = servers.daphne(**options)
            migrate = sys.executable, "-m", "okiya_site", "migrate", "-v0"
            subprocess.run(migrate, env=server.env, check=True)
        yield run(server)


def answer(web, method, path, body, headers=FORM):
    """From a client that reads nothing until it has sent all. An iterator is sent in chunks."""
    with closing(HTTPConnection("127.0.0.1", web.port, timeout=30)) as client:
        client.request(method, path, body, headers)
        response = client.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize("path", ["/accounts/login/", "/healthz", "/ws/", "/nowhere"])
@pytest.mark.parametrize("method", ["POST", "GET"])
def test_a_body_past_the_limit_is_refused_in_words(web, method, path):
    refused = 413, "A request to this address may hold up to 1 MB.\n"
    assert answer(web, method, path, b"x" * (MEGABYTE + 1)) == refused
    assert answer(web, method, path, iter([b"x" * MEGABYTE, b"x"])) == refused


def test_a_client_that_goes_on_sending_gets_to_read_the_refusal(web):
    status, page = answer(
        web, "POST", "/accounts/login/", b"x" * 100 * MEGABYTE, MULTIPART | {"Accept": "text/html"}
    )
    assert status == 413
    assert "<p>A request to this address may hold up to 1 MB.</p>" in page


def test_a_refusal_is_in_the_browsers_language_except_in_the_api(web):
    def refusal(path, **headers):
        asks = {"Accept": "text/html", "Accept-Language": "fr-FR"}
        return answer(web, "POST", path, b"x" * 2 * MEGABYTE, asks | headers)[1]

    assert "peut contenir jusqu’à 1 Mo." in refusal("/")
    assert "may hold up to 1 MB." in refusal("/", Cookie="a=é; django_language=en-gb")
    assert "may hold up to 1 MB." in refusal("/api/v1/challenges")


def test_one_that_never_stops_is_cut_off(web):
    with pytest.raises(ConnectionError):
        answer(web, "POST", "/", (b"x" * MEGABYTE for _ in range(200)))


def test_a_program_is_refused_in_json(web):
    status, text = answer(web, "GET", "/api/v1/matches/1/wait", b"x" * 2 * MEGABYTE)
    assert status == 413
    assert "1 MB" in json.loads(text)["detail"]


@pytest.mark.parametrize("expect", ["", "Expect: 100-continue\r\n"])
def test_a_stated_length_is_refused_before_any_of_the_body(web, expect):
    with socket.create_connection(("127.0.0.1", web.port), timeout=30) as client:
        client.sendall(f"POST / HTTP/1.1\r\nContent-Length: {10**12}\r\n{expect}\r\n".encode())
        assert client.makefile("rb").read().startswith(b"HTTP/1.1 413 ")


def test_each_request_on_a_connection_has_the_limit_to_itself(web):
    fits = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % MEGABYTE
    statuses = []
    with socket.create_connection(("127.0.0.1", web.port), timeout=30) as client:
        for head in fits, fits, fits.replace(b"Length: ", b"Length: 1"):
            client.sendall(head + b"x" * MEGABYTE)
            response = HTTPResponse(client)
            response.begin()
            response.read()
            statuses.append(response.status)
    assert statuses == [200, 200, 413]


def test_a_body_of_countless_chunks_is_refused(web):
    assert answer(web, "GET", "/healthz", iter([b"x"] * 1000))[0] == 200
    status, text = answer(web, "GET", "/healthz", iter([b"x"] * (MOST_CHUNKS + 1)))
    assert (status, text) == (413, "A request may be sent in at most 4000 chunks.\n")


def test_no_form_is_parsed_on_the_event_loop(web):
    """Twisted answers a malformed one itself, with 400, if it does parse it."""
    assert answer(web, "POST", "/nowhere", b"no parts", MULTIPART)[0] == 404


def test_the_import_takes_more_but_parses_nothing_from_a_stranger(web):
    assert answer(web, "POST", IMPORT, b"x&" * 4 * MEGABYTE)[0] == 302  # 400, if it were parsed
    status, text = answer(web, "POST", IMPORT, b"x" * (8 * MEGABYTE + 1))
    assert status == 413
    assert "8 MB" in text


def test_an_admins_import_may_carry_a_whole_file_as_a_field(web):
    admin = Visitor(web.url).sign_up("maple")
    promote = "User.objects.filter(username='maple').update(is_staff=True, is_superuser=True)"
    shell = sys.executable, "-m", "okiya_site", "shell", "-v0", "-c", promote
    subprocess.run(shell, env=web.env, check=True)
    fields = {"csrfmiddlewaretoken": admin.cookie("csrftoken"), "spare": "x" * 6 * MEGABYTE}
    assert "Import questions" in admin.get(IMPORT, urlencode(fields).encode())


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("x" * 1025, 4413),
        ("x" * 20_000, 1006),  # dropped at the frame's header
        (["x"] * (MOST_FRAMES + 1), 4429),  # one message, in fragments
    ],
    ids=["long", "huge", "fragments"],
)
def test_a_socket_that_sends_too_much_is_closed(web, message, code):
    def send_and_listen(page):
        page.raw.send(message)
        page.next("pong")

    with Socket(web.url, "/", compression=None) as page, pytest.raises(ConnectionClosed):
        send_and_listen(page)
    assert page.raw.close_code == code


def test_more_sockets_open_than_the_shell_allowed_files(web):
    limits = Path(f"/proc/{web.process.pid}/limits").read_text()
    assert re.search(r"Max open files +1000 +1000", limits)
    with ExitStack() as stack:
        pages = [stack.enter_context(Socket(web.url, "/")) for _ in range(140)]
        pages[-1].send("ping")
        assert pages[-1].next("pong")
