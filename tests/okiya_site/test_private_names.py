"""Each test fails if a library stops calling a private name that the site overrides.

The other such names are covered by the tests of what they are for:

allauth   _get_login_attempts_cache_key                       accounts/test_admission.py
          is_reauthentication_required                        accounts/test_addresses.py
autobahn  onFrameBegin, maxFramePayloadSize                   live/hosting/test_limits.py
          _decompressor                                       live/test_compression.py
Celery    tick                                                okiya_site/test_scheduler.py
          adjust, and Kombu's _get                            okiya_site/test_workers.py
Daphne    kill_all_applications, listen_success               live/test_serve.py
          handle_reply, handle_exception                      live/test_downloads.py
Django    load_middleware                                     games/api/test_waiting.py
          PostgreSQL's _close and _start_transaction_...      live/test_postgresql_faults.py
Ninja     is_async                                            games/api/test_waiting.py
Numba     the event numba:compile                             games/rules/okiya/test_kernel.py
psycopg   wait                                                live/test_postgresql_faults.py
smtplib   send                                                accounts/test_outbox.py
Twisted   gotLength, handleContentChunk                       live/hosting/test_limits.py
"""

import ssl
import subprocess
import sys
from contextlib import closing, suppress
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from channels.layers import InMemoryChannelLayer
from daphne import http_protocol
from django.db import connections, transaction
from twisted.internet.ssl import PrivateCertificate
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.web import http

from okiya_site.common.layer import LocalLayer
from okiya_site.handlers import Pages
from okiya_site.limits import bodies
from okiya_site.sqlite import base as sqlite
from tests import servers


def test_channels_cleans_through_our_clean_expired():
    async def send_often():
        layer = LocalLayer()
        for _ in range(50):
            await layer.group_send("match", {"type": "move"})

    with mock.patch.object(InMemoryChannelLayer, "_clean_expired") as walk:
        async_to_sync(send_often)()
    assert 0 < walk.call_count < 50


ONE_WORKER = """
import django
django.setup()
from okiya_site.runtime.workers import Workers
workers = Workers()
[thread] = workers._threads = workers._threads[:1]
thread.start()
workers.stop()
thread.join(30)
assert not thread.is_alive()
"""


def test_a_celery_worker_obeys_should_stop():
    """In a process of its own, since the flag is global and a worker changes much else."""
    subprocess.run([sys.executable, "-c", ONE_WORKER], cwd=servers.PROJECT, check=True)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_django_takes_and_ends_sqlites_turn_through_our_backend(
    ending, tmp_path, django_db_blocker
):
    given = {"default": {"NAME": tmp_path / "db", "OPTIONS": {"timeout": 1}}}
    database = sqlite.DatabaseWrapper(connections.configure_settings(given)["default"], "spare")
    with (
        django_db_blocker.unblock(),
        mock.patch.object(transaction, "get_connection", return_value=database),
        closing(database),
    ):
        with transaction.atomic():
            assert sqlite._turn.locked()
            if ending == "rollback":
                transaction.set_rollback(True)
            elif ending == "close":
                database.close()
        assert not sqlite._turn.locked()


@pytest.mark.django_db(transaction=True)
def test_django_serves_through_our_handle_so_a_post_outlives_its_browser():
    async def post_and_hang_up():
        scope = {"type": "http", "method": "POST", "path": "/nowhere/"}
        call = ApplicationCommunicator(Pages(), scope | {"headers": [(b"host", b"testserver")]})
        await call.send_input({"type": "http.request"})
        await call.send_input({"type": "http.disconnect"})
        await call.wait(30)
        return call.output_queue.get_nowait()["status"]

    assert async_to_sync(post_and_hang_up)() == 404


@pytest.fixture
def factory(monkeypatch):
    """Daphne's HTTP factory with the limits installed, on a clock that the test moves."""
    monkeypatch.setattr(http_protocol, "WebRequest", http_protocol.WebRequest)
    for name in "protocol", "acceptableProtocols":
        monkeypatch.setattr(
            http_protocol.HTTPFactory, name, getattr(http_protocol.HTTPFactory, name)
        )
    bodies.install()
    factory = http_protocol.HTTPFactory(server=mock.Mock())
    factory.reactor = Clock()
    return factory


def test_twisted_calls_our_timeout_connection_on_a_client_that_was_refused(factory):
    channel, wire = factory.buildProtocol(None), StringTransport()
    wire.loseWriteConnection = mock.Mock()
    channel.makeConnection(wire)
    channel.dataReceived(b"POST / HTTP/1.1\r\nContent-Length: 9999999\r\n\r\n")
    assert wire.value().startswith(b"HTTP/1.1 413")
    factory.reactor.advance(bodies.DISCARD_SECONDS)
    assert wire.disconnected


def test_twisted_asks_our_acceptable_protocols_and_so_offers_no_http_2(
    factory, tmp_path, monkeypatch
):
    monkeypatch.setattr(http, "H2_ENABLED", True)  # as where its library is installed
    certificate, key = servers.self_signed(tmp_path)
    options = PrivateCertificate.loadPEM(key.read_text() + certificate.read_text()).options()
    server = TLSMemoryBIOFactory(options, False, factory, factory.reactor).buildProtocol(None)
    wire = StringTransport()
    wire.setTcpNoDelay = mock.Mock()
    server.makeConnection(wire)
    context = ssl.create_default_context(cafile=certificate)
    context.set_alpn_protocols(["h2", "http/1.1"])
    received, sent = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = context.wrap_bio(received, sent, server_hostname="127.0.0.1")
    with suppress(ssl.SSLWantReadError):
        client.do_handshake()
    server.dataReceived(sent.read())
    received.write(wire.value())
    client.do_handshake()
    assert client.selected_alpn_protocol() == "http/1.1"
