"""The data download from a real server, where neither Django nor Daphne may hoard it."""

import json
import zlib
from contextlib import closing, contextmanager
from http.client import HTTPConnection, IncompleteRead

import pytest

from games.matches.models import Match, Seat
from tests import factories, servers
from tests.live.visitor import session_of


@pytest.fixture(scope="module")
def site(transactional_db):
    """One test makes the server log a traceback, which the usual fixture forbids."""
    with servers.embedded() as server:
        yield server


def player_with(matches):
    player, other = factories.person(), factories.person()
    return player, [factories.match(player, other, clock=factories.SLOW) for _ in range(matches)]


@contextmanager
def download(site, player, encoding="identity"):
    token = "a" * 32
    cookies = f"sessionid={session_of(player)}; csrftoken={token}"
    headers = {"Cookie": cookies, "X-CSRFToken": token, "Accept-Encoding": encoding}
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as client:
        client.request("POST", "/accounts/data/", headers=headers)
        yield client.getresponse()


def test_it_is_made_no_faster_than_it_is_read(site):
    player, [*_, last] = player_with(21)
    Seat.objects.filter(player=player).update(note="x" * 1_000_000)  # more than any buffers hold
    with download(site, player) as unread:
        # Downloads take turns, so one that did not wait for its reader would be over after this.
        with download(site, player) as other:
            other.read()
        Seat.objects.filter(match=last).update(note="Written meanwhile")
        assert json.load(unread)["matches"][-1]["note"] == "Written meanwhile"


def test_it_is_gzipped_as_one_file(site):
    player, _ = player_with(3)
    Seat.objects.filter(player=player).update(note="…" * 50_000)
    with download(site, player, "gzip") as response:
        first_file = zlib.decompressobj(wbits=31).decompress(response.read())
    assert len(json.loads(first_file)["matches"]) == 3


def test_one_that_fails_halfway_is_cut_off(site):
    player, [*_, last] = player_with(3)
    Seat.objects.filter(player=player).update(note="x" * 50_000)
    Match.objects.filter(pk=last.pk).update(state={})
    with download(site, player) as response, pytest.raises((IncompleteRead, ConnectionResetError)):
        response.read()
    assert "KeyError" in site.log
    assert "already been started" not in site.log
