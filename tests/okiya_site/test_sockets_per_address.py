from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator

from okiya_site import routing
from okiya_site.limits import sockets
from tests import factories
from tests.live.visitor import session_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(sockets, "FOR_A_NETWORK", 2)
    monkeypatch.setattr(sockets, "MORE_FOR_A_PLAYER", 1)


def caller(address, forwarded="", session=""):
    headers = {"x-forwarded-for": forwarded, "cookie": session and f"sessionid={session}"}
    sent = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    return {"client": [address, 1], "headers": sent}


@async_to_sync
async def admitted(*callers):
    """Who gets a socket, when each keeps theirs until the last has tried."""
    results = []
    async with AsyncExitStack() as stack:
        for each in callers:
            socket = WebsocketCommunicator(routing.sockets, "/ws/")
            socket.scope.update(each)
            results.append((await socket.connect(30))[0])
            stack.push_async_callback(socket.disconnect, timeout=30)
    return results


def test_an_address_has_a_limit_of_its_own_and_gets_back_what_it_closes():
    one, other = caller("192.0.2.1"), caller("192.0.2.2")
    for _ in range(2):
        assert admitted(one, one, one, other) == [True, True, False, True]


def test_ipv6_is_counted_by_its_prefix():
    callers = map(caller, ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"])
    assert admitted(*callers) == [True, True, False, True]


def test_only_a_trusted_proxy_can_name_the_address(settings):
    claims = [caller("127.0.0.1", f"192.0.2.{n}") for n in range(3)]
    assert admitted(*claims) == [True, True, False]
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert admitted(*claims) == [True, True, True]
    behind_it = [caller("127.0.0.1", f"192.0.2.{n}, 192.0.2.9") for n in range(3)]
    assert admitted(*behind_it) == [True, True, False]
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    assert admitted(*claims) == [True, True, False]


def test_past_the_limit_a_player_gets_in_and_a_made_up_session_does_not():
    made_up = caller("192.0.2.1", session="a" * 32)
    player = caller("192.0.2.1", session=session_of(factories.person("maple")))
    assert admitted(made_up, made_up, made_up, player, player) == [True, True, False, True, False]
