"""Posting one message to a push service (RFC 8030), and reading its reply."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

import certifi
import urllib3
from django.core.cache import cache
from urllib3.exceptions import HTTPError, InvalidHeader
from webpush.types import WebPushMessage, WebPushSubscription

from accounts.models import PushDevice
from accounts.notifications.push import vapid
from accounts.notifications.push.messages import Message

Failure = PushDevice.Failure
TIMEOUT = 10  # seconds
AT_ONCE = 4  # requests from one process to one service
LONGEST_WAIT = timedelta(hours=6)
TOKEN_KEPT_FOR = 3600  # seconds. It lasts for 12 hours, and Apple asks for at most one an hour

_connections = urllib3.PoolManager(maxsize=AT_ONCE, ca_certs=certifi.where())


@dataclass(frozen=True)
class Reply:
    status: int | None  # None if there was no answer
    words: str
    retry_after: timedelta = timedelta()

    @property
    def is_gone(self) -> bool:
        """Whether the subscription has ended for good."""
        return self.status in (404, 410)

    @property
    def failure(self) -> Failure | None:
        if self.status is None or self.status >= 500:
            return Failure.UNAVAILABLE
        if self.status == 429:
            return Failure.BUSY
        if self.status in (401, 403):
            return Failure.UNAUTHORISED
        return None if 200 <= self.status < 300 else Failure.REFUSED


def post(device: PushDevice, message: Message) -> Reply:
    """Send it once. A redirect is not followed, because it could lead anywhere."""
    sealed = _seal(message.payload, device.endpoint, device.p256dh, device.auth)
    token_name = f"vapid:{vapid.public_key()}:{urlsplit(device.endpoint).hostname}"
    token = cache.get_or_set(token_name, sealed.headers["authorization"], TOKEN_KEPT_FOR)
    headers = {
        "Authorization": str(token),
        "Content-Encoding": sealed.headers["content-encoding"],
        "Content-Type": "application/octet-stream",
        "TTL": str(int(message.lasts.total_seconds())),
        "Urgency": "high",  # or a sleeping Android phone may hear of it only when it is next used
        # It replaces an undelivered message. Apple refuses some lengths, and 32 is not one.
        "Topic": hashlib.sha256(message.tag.encode()).hexdigest()[:32],
    }
    try:
        response = _connections.request(
            "POST",
            device.endpoint,
            body=sealed.encrypted,
            headers=headers,
            timeout=urllib3.Timeout(total=TIMEOUT),
            retries=False,
            redirect=False,
            preload_content=False,
        )
        with response:  # which closes the connection only if there was more to read
            text = response.read(300).decode(errors="replace")
    except HTTPError as error:
        return Reply(None, _one_line(str(error)))
    words = _one_line(f"{response.status} {text}")
    return Reply(response.status, words, _wait(response.headers.get("Retry-After", "")))


def can_encrypt_for(*, endpoint: str, p256dh: str, auth: str) -> bool:
    try:
        _seal(b"", endpoint, p256dh, auth)
    except ValueError:
        return False
    return True


def _seal(payload: bytes, endpoint: str, p256dh: str, auth: str) -> WebPushMessage:
    fields = {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}
    return vapid.signer().get(payload, WebPushSubscription.model_validate(fields))


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def _wait(retry_after: str) -> timedelta:
    """The header gives either seconds or a date."""
    try:
        seconds = urllib3.Retry().parse_retry_after(retry_after)
    except (InvalidHeader, ValueError, OverflowError):
        return timedelta()
    return timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds()))
