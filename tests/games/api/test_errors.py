from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError

from games.api.v1 import api as v1
from okiya_site.common import redis
from tests import factories


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer okiya_\0é", "Basic abc"])
def test_no_call_works_without_a_token_even_when_logged_in(as_, maple, authorization):
    client = as_(maple)
    for path, methods in v1.get_openapi_schema()["paths"].items():
        for method in methods:
            address = path.format(id=1, name="maple")
            reply = client.generic(method, address, headers={"Authorization": authorization})
            assert (reply.status_code, list(reply.json())) == (401, ["detail"]), path


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/nothing", "/matches/x", "/matches/7", f"/matches/{10**30}", "/matches/7/deck"),
        *("/players/nobody", "/players/%00", "/challenges/%00", "/challenges/abc", "/ladders/go"),
    ],
)
def test_what_is_not_there(api, maple, path):
    api(maple).get(path, status=404)


def test_posting_to_what_is_not_there(api, maple):
    for path in "/nothing", "/challenges/abc/accept", f"/matches/{10**30}/resign":
        api(maple).post(path, status=404)


@pytest.mark.parametrize(
    "body",
    ["", "{", "[]", "null", b"\xff", "[" * 100_000, "9" * 5000, " " * 3_000_000],
    ids=range(8),
)
def test_a_body_that_makes_no_sense(api, maple, body):
    api(maple).post("/challenges", body, status=422)


def test_a_fault_names_its_field(api, maple):
    refused = api(maple).challenge("Sparrow", clock={"days": "3"}, status=422)
    assert refused["detail"].startswith("clock.days: ")


def test_a_wrong_method(api, maple):
    api(maple).get("/matches/1/resign", status=405)
    api(maple).post("/me/wait", status=405)


@pytest.mark.parametrize(("fault", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_our_own_faults(api, maple, fault, status):
    with mock.patch("games.api.tokens.find", side_effect=fault):
        api(maple).get("/me", status=status)


def test_a_token_may_burst_and_is_then_told_when_to_come_back(api, time, maple, settings):
    settings.API_RATE = 2
    caller = api(maple)
    time.passes(timedelta(seconds=2))
    for _ in range(10):
        caller.get("/ladders")
    caller.get("/ladders", status=429)
    api(maple).get("/ladders")
    assert caller.client.get("/api/v1/ladders")["Retry-After"] == "3"
    time.passes(timedelta(seconds=3))
    caller.get("/ladders")


def test_the_usual_limit_allows_a_hundred_calls_at_once(api, time, maple):
    caller = api(maple)
    for _ in range(101):
        caller.get("/ladders")


def test_a_move_is_played_while_the_cache_is_down(api, maple, iris, settings):
    caller = api(maple)
    match = caller.get(f"/matches/{factories.match(maple, iris).pk}")
    settings.CACHES = {"default": {"BACKEND": "okiya_site.common.cache.SharedCache"}}
    with mock.patch.object(redis, "circuit_breaker", side_effect=redis.Unavailable) as refused:
        assert caller.move(match)["version"] == 1
    assert refused.called
