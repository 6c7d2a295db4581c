from unittest import mock

import pytest
from django.test import Client

from accounts.notifications import nudges
from accounts.sessions import user_of_session
from accounts.templatetags.devices import device_name
from tests.factories import PASSWORD

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
AGENTS = {
    "Firefox on Linux": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    "Chrome on Android": f"Mozilla/5.0 (Linux; Android 10) {WEBKIT} Chrome/140 Mobile Safari/537",
    "Edge on Windows": f"Mozilla/5.0 (Windows NT 10.0) {WEBKIT} Chrome/140 Safari/537 Edg/140",
    "Safari on iPhone": f"Mozilla/5.0 (iPhone; CPU iPhone OS 18 like Mac OS X) {WEBKIT} Safari/604",
    "Unknown device": "<script>",
}


def device(name):
    client = Client(headers={"User-Agent": AGENTS[name]})
    client.post("/accounts/login/", {"login": "maple", "password": PASSWORD})
    return client


@pytest.mark.parametrize("name", AGENTS)
def test_a_device_has_a_readable_name(name):
    assert device_name(AGENTS[name]) == name


def test_logging_out_the_others_ends_their_sessions_and_then_their_sockets(maple, monkeypatch):
    here, elsewhere = device("Firefox on Linux"), device("Safari on iPhone")
    assert "Safari on iPhone" in here.get("/accounts/devices/").text
    keys = [each.session.session_key for each in (here, elsewhere)]
    monkeypatch.setattr(nudges, "recheck_sessions", recheck := mock.Mock())
    page = here.post("/accounts/devices/", follow=True).text
    assert ("Firefox on Linux" in page, "Safari on iPhone" in page) == (True, False)
    assert [user_of_session(key) for key in keys] == [maple, None]
    recheck.assert_called_once_with(maple.pk)
