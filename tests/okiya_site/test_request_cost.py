"""What keeps the part that all requests share cheap."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from asgiref.sync import SyncToAsync, async_to_sync
from channels.testing import HttpCommunicator
from django.contrib.sessions.backends import db as stock_sessions
from django.contrib.sessions.models import Session
from django.db import DatabaseError, close_old_connections, connection
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from accounts.models import User
from accounts.session_store import SessionStore
from okiya_site.handlers import Pages


def test_middleware_and_view_take_one_trip_to_a_thread(db, monkeypatch):
    async def get():
        headers = [(b"host", b"localhost")]
        return await HttpCommunicator(Pages(), "GET", "/inbox/", headers=headers).get_response(30)

    def count(*args, **kwargs):
        trips.append(args[0].func)
        return in_thread(*args, **kwargs)

    trips, in_thread = [], SyncToAsync.thread_handler
    monkeypatch.setattr(SyncToAsync, "thread_handler", count)
    assert async_to_sync(get)()["status"] == 200
    assert 0 < len(trips) <= 3  # with the signals for the request's start and end


def test_an_empty_inbox_builds_no_sql(as_, maple):
    client = as_(maple)
    client.get("/inbox/")
    with mock.patch.object(SQLCompiler, "as_sql", side_effect=AssertionError):
        assert client.get("/inbox/").context["user"] == maple


def test_a_session_that_django_stored_is_read_until_it_expires(db):
    stored = stock_sessions.SessionStore()
    stored["said"] = "hello"
    stored.create()
    assert SessionStore(stored.session_key)["said"] == "hello"
    Session.objects.update(expire_date=timezone.now())
    expired = SessionStore(stored.session_key)
    assert (expired.get("said"), expired.session_key) == (None, None)


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "!"}, {"sessions_ended": 1}])
def test_a_session_that_no_longer_holds_is_nobodys(as_, maple, change):
    client = as_(maple)
    User.objects.filter(pk=maple.pk).update(**change)
    assert client.get("/inbox/").context["user"].is_anonymous


def fail():
    with pytest.raises(DatabaseError):
        connection.cursor().execute("SELECT missing FROM nowhere")


def stream():
    next(User.objects.iterator(chunk_size=1), None)


def read():
    User.objects.exists()


if connection.vendor == "sqlite":  # PostgreSQL has Django's pool

    @pytest.mark.parametrize(("work", "kept"), [(read, True), (fail, False), (stream, False)])
    def test_only_a_connection_in_good_order_serves_the_next_request(db, work, kept):
        def connection_of_request(work):
            def serve():
                work()
                used = connection.connection
                close_old_connections()
                return used

            with ThreadPoolExecutor(1) as thread:
                return thread.submit(serve).result()

        assert (connection_of_request(work) is connection_of_request(read)) == kept
