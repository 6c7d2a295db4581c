"""No request header changes a link."""

import re

import pytest
from websockets.sync.client import connect

from tests import factories
from tests.live.visitor import Visitor

ELSEWHERE = {"Daphne-Root-Path": ".elsewhere.invalid"}


@pytest.fixture(scope="module")
def site_env(mailbox):
    return {"EMAIL_URL": mailbox.url}


def test_a_root_path_header_does_not_move_a_reset_link(site, mailbox):
    maple = factories.person("maple", email="maple@example.org")
    stranger = Visitor(site.url)
    stranger.get("/accounts/password/reset/")
    stranger.headers |= ELSEWHERE
    stranger.post("/accounts/password/reset/", email=maple.email)
    link = re.search(r"http\S+", mailbox.text_of("password"))[0]
    assert link.startswith(f"{site.url}/accounts/password/reset/key/")


def test_a_root_path_header_changes_no_page_or_socket(site):
    stranger = Visitor(site.url)
    stranger.headers |= ELSEWHERE
    assert "elsewhere" not in stranger.get("/lobby/")
    address = site.url.replace("http", "ws") + "/ws/lobby/"
    with connect(address, additional_headers=ELSEWHERE, proxy=None) as socket:
        socket.send('{"type": "ping"}')
        assert '"pong"' in socket.recv(30)
