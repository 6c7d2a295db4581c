"""A stand-in for a browser's push service, on loopback. Only the tests' settings allow it.

It checks each request as the real services are documented to, and decrypts with `http-ece`, which
shares no code with the library that encrypts.
"""

import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone

from accounts.models import Push
from accounts.notifications.push import vapid


def encode(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text):
    return urlsafe_b64decode(text + "==")


@dataclass
class Received:
    headers: dict
    claims: dict
    size: int
    text: str

    @property
    def message(self):
        return json.loads(self.text)


class Subscription:
    """What a browser holds. `received` is what the service has taken for it, in order."""

    def __init__(self, origin, server_key=None):
        self.endpoint, self.server_key = f"{origin}/{secrets.token_urlsafe()}", server_key
        self.private_key = ec.generate_private_key(ec.SECP256R1())
        self.auth, self.received, self.has_ended = secrets.token_bytes(16), [], False
        point = self.private_key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": encode(point), "auth": encode(self.auth)}
        self.fields = {"endpoint": self.endpoint, **self.keys}

    @property
    def messages(self):
        return [each.message for each in self.received]

    @property
    def titles(self):
        return [message["title"] for message in self.messages]


class PushService:
    """It takes each good request, unless `replies` holds a (status, headers) to give instead.

    A status of None closes the connection. While `answering` is clear, requests hang.
    """

    def __init__(self, host="127.0.0.1"):
        self.replies, self.requests, self.faults = [], [], []
        self.answering = threading.Event()
        self.answering.set()
        self._subscriptions, self._host = {}, host
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.service = self
        self.url = f"http://{host}:{self._server.server_port}"

    def subscribe(self, server_key):
        made = Subscription(self.url, server_key)
        self._subscriptions[made.endpoint] = made
        return made

    def subscribe_client(self, client, **headers):
        """Turn notifications on for a logged-in test client, as its browser would."""
        made = self.subscribe(vapid.public_key())
        response = client.post("/accounts/push/devices/add/", made.fields, headers=headers)
        assert response.status_code == 204, response.text
        return made

    def subscribe_visitor(self, visitor):
        """The same on a real server, with the key that it gives out."""
        state = json.loads(visitor.get("/accounts/push/state/"))
        made = self.subscribe(state["key"])
        visitor.post(state["saveTo"], **made.fields)
        return made

    def answer(self, path, headers, body):
        self.requests.append(path)
        self.answering.wait(60)
        if self.replies:
            return self.replies.pop(0)
        if not (subscription := self._subscriptions.get(self.url + path)):
            return 404, {}
        if subscription.has_ended:
            return 410, {}
        try:
            claims = self._check_token(headers["Authorization"], subscription.server_key)
            self._check_request(headers, body)
            text = http_ece.decrypt(
                body, private_key=subscription.private_key, auth_secret=subscription.auth
            )
        except Exception as fault:
            self.faults.append(fault)
            return 400, {}
        subscription.received.append(Received(dict(headers), claims, len(body), text.decode()))
        return 201, {}

    def _check_token(self, authorization, server_key):
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", authorization).groups()
        assert key == server_key, "the subscription is bound to another key"
        head, body, signature = token.split(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key)).verify(
            utils.encode_dss_signature(r, s), f"{head}.{body}".encode(), ec.ECDSA(SHA256())
        )
        claims = json.loads(decode(body))
        assert json.loads(decode(head))["alg"] == "ES256"
        # A real service is on port 443, so its origin has no port.
        assert claims["aud"] == f"http://{self._host}"
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert re.fullmatch(r"mailto:[^@ ]+@[\w.-]+\.[a-z]+", claims["sub"])
        return claims

    @staticmethod
    def _check_request(headers, body):
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers["Topic"])
        assert len(headers["Topic"]) % 4 != 1
        assert len(body) < 2800

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()
        assert not self.faults


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers = self.server.service.answer(self.path, self.headers, body)
        if not status:
            return
        text = b"" if status == 201 else b'{"reason":"<StandIn>"}'
        with suppress(ConnectionError):  # the site has stopped waiting
            self.send_response(status)
            for name, value in {"Content-Length": len(text), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *arguments):
        pass


def keep_awake(player):
    """Put the player's night far from now, for a test that runs on the real clock."""
    player.time_zone, player.night_starts = "UTC", (timezone.now().hour + 6) % 24
    player.save(update_fields=["time_zone", "night_starts"])
    return player


def hurry():
    """Spare a test on the real clock the seconds in which a player may see a notice first."""
    Push.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
