import asyncio
import logging
from contextlib import closing

import pytest
from django.core.exceptions import RequestAborted
from django.urls import reverse

from games.pages import views
from okiya_site import logs

FORMATTER = logs.Formatter("%(message)s")


def written(message):
    return FORMATTER.format(logging.makeLogRecord({"name": "games", "msg": message}))


@pytest.mark.parametrize(
    "message",
    [
        reverse("account_reset_password_from_key", args=["1", "c9-SECRET"]),
        reverse("account_confirm_email", args=["Mg:1v:SECRET"]),
        reverse("unsubscribe", args=["Mg:1v:SECRET"]),
        reverse("challenge", args=["a_b-SECRET"]),
        "/accounts/signup/?invitation=SECRET",
        "Authorization: Bearer okiya_SECRET",
        "Cannot connect to redis://:SECRET@host:6379/0",
        "postgresql://okiya:a@SECRET@host/okiya",
    ],
)
def test_links_and_credentials_are_hidden(message):
    assert "SECRET" not in written(message)
    assert "[hidden]" in written(message)


def test_other_addresses_are_left_alone():
    message = "http://127.0.0.1:8000/matches/12/ for maple@example.org"
    assert written(message) == message


def test_an_error_comes_with_its_request(as_, maple, monkeypatch, caplog):
    def fail(*args, **kwargs):
        raise RuntimeError("broken")

    monkeypatch.setattr(views, "render", fail)
    client = as_(maple)
    client.raise_request_exception = False
    client.get("/players/maple/")
    first, *traceback = FORMATTER.format(caplog.records[-1]).splitlines()
    assert first == f"Internal Server Error: /players/maple/ (GET, player {maple.pk})"
    assert traceback[-1] == "RuntimeError: broken"


@pytest.mark.parametrize(
    ("error", "lines"), [(asyncio.CancelledError(), 0), (RequestAborted(), 0), (OSError(), 1)]
)
def test_an_abandoned_request_is_no_error(caplog, error, lines):
    """Reported in the way that `asyncio.shield` does from Python 3.14."""
    message = f"{type(error).__name__} exception in shielded future"
    with closing(asyncio.new_event_loop()) as loop:
        loop.call_exception_handler({"message": message, "exception": error})
    assert len(caplog.records) == lines


@pytest.mark.parametrize(("probe", "lines"), [("/healthz", 0), ("/readyz", 1)])
def test_a_process_that_has_yet_to_beat_logs_no_error(client, caplog, monkeypatch, probe, lines):
    monkeypatch.setattr("okiya_site.runtime.pulse.Pulse.is_missing", True)
    assert client.get(probe).status_code == 503
    assert len(caplog.records) == lines
