"""EMAIL_URL against real mail servers, with and without encryption."""

import ssl
from contextlib import ExitStack
from smtplib import SMTPNotSupportedError

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from okiya_site import environment
from tests import servers


@pytest.fixture
def send(settings, monkeypatch, tmp_path):
    """Mails a server that offers this encryption. Returns each password that it was given."""
    certificate, key = servers.self_signed(tmp_path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    logins = []

    def log_in(server, session, envelope, mechanism, login):
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        logins.append((login.password, is_encrypted))
        return AuthResult(success=True)

    def send(url, offers):
        port = servers.free_port()
        options = {"authenticator": log_in, "auth_require_tls": False}
        server = Controller(Sink(), "127.0.0.1", port, **options, **dict.fromkeys(offers, context))
        server.start()
        stack.callback(server.stop)
        monkeypatch.setenv("EMAIL_URL", url.format(f"me:secret@127.0.0.1:{port}"))
        for name, value in environment.mail().items():
            setattr(settings, name, value)
        assert send_mail("Hello", "Hello", None, ["maple@example.org"]) == 1
        return logins

    with ExitStack() as stack:
        yield send


@pytest.mark.parametrize(
    ("url", "offered"),
    [
        ("smtp://{}?tls=True", "tls_context"),
        ("smtps://{}", "tls_context"),
        ("smtp://{}?ssl=True", "ssl_context"),
    ],
)
def test_the_password_goes_out_encrypted(send, url, offered):
    assert send(url, [offered]) == [(b"secret", True)]


def test_a_server_without_encryption_is_not_given_it(send):
    with pytest.raises(SMTPNotSupportedError):
        send("smtp://{}?tls=True", [])
