"""Waits and exports, through the ASGI application."""

import asyncio
import json
import threading

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer
from django.core.handlers.asgi import ASGIHandler

from games.api import waiting
from games.api.asgi import Waits
from games.matches import services
from games.matches.terms import Terms
from okiya_site.common.threads import in_thread
from tests import factories
from tests.factories import DEAL, LIVE, OPENER_LINE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _only_broadcasts_wake(monkeypatch):
    monkeypatch.setattr(waiting, "REREAD_SECONDS", 1000)


async def ask(caller, address):
    path, _, query = f"/api/v1{address}".partition("?")
    headers = [(b"host", b"testserver"), (b"accept-encoding", b"gzip")]
    headers.append((b"authorization", f"Bearer {caller.secret}".encode()))
    scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
    call = ApplicationCommunicator(Waits(ASGIHandler()), scope | {"query_string": query.encode()})
    await call.send_input({"type": "http.request"})
    return call


async def answer(call):
    """The status, and each part of the body."""
    start, parts = await call.receive_output(20), [await call.receive_output(20)]
    while parts[-1].get("more_body"):
        parts.append(await call.receive_output(20))
    await call.wait(20)
    return start["status"], [part["body"] for part in parts if part.get("body")]


async def listeners(number):
    async with asyncio.timeout(20):
        while len(set().union(*get_channel_layer().groups.values())) != number:
            await asyncio.sleep(0.01)


@async_to_sync
async def fetch(caller, address, meanwhile=None, status=200):
    call = await ask(caller, address)
    if meanwhile:
        await listeners(1)
        assert await call.receive_nothing(0.2)
        await in_thread(meanwhile)
    answered, parts = await answer(call)
    assert answered == status
    await listeners(0)
    return parts


def wait(*args, **kwargs):
    return json.loads(b"".join(fetch(*args, **kwargs)))


def test_it_ends_with_my_turn_and_at_once_if_that_has_come(api, maple, iris):
    match, caller = factories.match(maple, iris), api(iris)
    woken = wait(caller, f"/matches/{match.pk}/wait", lambda: factories.play(match, "c4"))
    assert "b3" in woken["legal_moves"]
    assert wait(caller, f"/matches/{match.pk}/wait") == woken


def test_a_spectator_waits_for_another_version(api, maple, iris, pine):
    match = factories.match(maple, iris)
    address = f"/matches/{match.pk}/wait?version=0"
    assert wait(api(pine), f"{address}&timeout=0.05")["version"] == 0
    assert wait(api(pine), address, lambda: factories.play(match, "c4"))["version"] == 1


def test_waiting_for_a_challenge_then_its_answer_then_a_move(api, maple, iris):
    host, guest = api(maple), api(iris)
    (made,) = wait(guest, "/me/wait", lambda: host.challenge("iris"))["challenges"]
    path = f"/challenges/{made['id']}"
    with factories.loaded_dice():
        match_id = wait(host, f"{path}/wait", lambda: guest.post(f"{path}/accept"))["match"]
    work = wait(guest, "/me/wait", lambda: host.move(host.get(f"/matches/{match_id}")))
    assert ([match["id"] for match in work["matches"]], work["challenges"]) == ([match_id], [])


def test_without_any_broadcast_a_wait_still_ends_with_its_token(api, maple, monkeypatch):
    monkeypatch.setattr(waiting, "REREAD_SECONDS", 0.05)
    wait(api(maple), "/me/wait", maple.tokens.all().delete, status=401)


def test_waits_keep_no_thread_and_leave_nothing_when_their_callers_hang_up(api, maple):
    caller, before = api(maple), threading.active_count()

    async def crowd():
        calls = [await ask(caller, "/me/wait") for _ in range(40)]
        await listeners(40)
        assert threading.active_count() - before < 15
        for call in calls:
            await call.send_input({"type": "http.disconnect"})
        await listeners(0)

    async_to_sync(crowd)()


def test_the_export_comes_in_batches_and_keeps_secrets(api, maple, iris, pine, monkeypatch):
    monkeypatch.setattr("games.api.calls.export.BATCH", 2)
    won = factories.match(maple, iris, OPENER_LINE)
    terms = Terms("iki", {}, LIVE, rated=False)
    over, running = (services.start(terms=terms, players=[maple, iris]) for _ in range(2))
    services.abort(match_id=over.pk, player_id=maple.pk)
    factories.match(iris, pine)

    parts = fetch(api(pine), "/players/maple/matches")
    records = [json.loads(line) for line in b"".join(parts).splitlines()]
    assert (len(parts), [each["id"] for each in records]) == (2, [running.pk, over.pk, won.pk])
    assert records[0]["setup"] is None
    assert records[1]["setup"]["fires"] == over.setup["fires"]
    assert records[2]["setup"] == {"deal": DEAL, "opener": 0}
    assert [each["move"] for each in records[2]["moves"]] == OPENER_LINE.split()
    assert fetch(api(pine), f"/players/maple/matches?before={over.pk}") == parts[1:]
