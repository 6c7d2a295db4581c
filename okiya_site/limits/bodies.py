"""A request's body is refused as soon as it is known to be too large.

No middleware can do that. Daphne's Twisted stores the whole body, and parses a form on the event
loop, before the application hears of the request.
"""

# Twisted annotates only some of its methods.
# mypy: allow-untyped-calls

import json
from functools import cache
from typing import Any

from daphne import http_protocol
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from twisted.web.http import HTTPChannel

from accounts import languages
from accounts.sessions import user_of_session
from okiya_site.security import View

MEGABYTE = 1024 * 1024
MOST_BYTES = MEGABYTE
MOST_CHUNKS = 4000  # each costs time, however little it holds
# Many clients read no answer until they have sent everything, so the rest is read and thrown away.
DISCARD_BYTES, DISCARD_SECONDS = 128 * MEGABYTE, 30


def install() -> None:
    """On Daphne's own classes, since the `daphne` command offers no way to name others."""
    http_protocol.WebRequest = LimitedRequest
    http_protocol.HTTPFactory.protocol = LimitedChannel
    # Twisted would offer HTTP/2 if its library happened to be installed, and that has no limit.
    http_protocol.HTTPFactory.acceptableProtocols = lambda factory: [b"http/1.1"]


def only_staff_send_more(get_response: View) -> View:
    """Other middleware would parse a stranger's large form before the admin asks who sent it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.path.startswith(_upload_paths()):
            sender = user_of_session(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
            if not (sender and sender.is_staff):
                return redirect_to_login(request.get_full_path(), "admin:login")
        return get_response(request)

    return middleware


class TooLarge(Exception):
    """Its text is for whoever sent the request, and is translated when it is read."""

    def __init__(self, sentence: StrOrPromise, limit: int) -> None:
        super().__init__(sentence, limit)

    def __str__(self) -> str:
        sentence, limit = self.args
        return str(sentence % limit)


class LimitedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    _bytes = _chunks = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django does, on a thread

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """Called after the headers, and before any "100 Continue". Chunks have no length."""
        self.target = self.channel._path.decode("latin-1")
        is_upload = self.target.startswith(_upload_paths())
        self._most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_upload else MOST_BYTES
        self._is_chunked = length is None
        self._check(length or 0)
        super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._bytes += len(data)
        self._chunks += self._is_chunked
        self._check(self._bytes)
        if self._chunks > MOST_CHUNKS:
            raise TooLarge(_("A request may be sent in at most %d chunks."), MOST_CHUNKS)
        super().handleContentChunk(data)

    def language(self) -> str:
        """As for the other error pages, which cannot ask the database either."""
        if self.target.startswith("/api/"):
            return settings.LANGUAGE_CODE
        asking = HttpRequest()
        asking.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"Accept-Language")
        asking.COOKIES = parse_cookie(self._header(b"Cookie"))
        return languages.asked_for(asking) or settings.LANGUAGE_CODE

    def _header(self, name: bytes) -> str:
        return bytes(self.getHeader(name) or b"").decode("latin-1")

    def _check(self, size: int) -> None:
        if size > self._most:
            megabytes = self._most // MEGABYTE
            raise TooLarge(_("A request to this address may hold up to %d MB."), megabytes)


class LimitedChannel(HTTPChannel):
    transport: Any
    _discarded: int | None = None  # bytes since the refusal

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._discarded is not None:
            self._discarded += len(data)
            if self._discarded > DISCARD_BYTES:
                self.transport.abortConnection()
            return
        try:
            super().dataReceived(data)
        except TooLarge as refusal:
            with translation.override(self.requests[-1].language()):
                self._refuse(self.requests[-1], str(refusal))

    def _refuse(self, request: LimitedRequest, reason: str) -> None:
        if request.target.startswith("/api/"):
            kind, body = "application/json", json.dumps({"detail": reason}).encode()
        elif "text/html" in (request.getHeader("Accept") or ""):
            kind, body = "text/html; charset=utf-8", _page(reason, translation.get_language())
        else:
            kind, body = "text/plain; charset=utf-8", f"{reason}\n".encode()
        headers = {"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"}
        self.writeHeaders(b"HTTP/1.1", b"413", b"Content Too Large", list(headers.items()))
        self.write(body)
        self._discarded = 0
        self.setTimeout(DISCARD_SECONDS)  # which what is discarded does not renew
        self.transport.bufferSize = MEGABYTE  # fewer turns of the loop
        self.transport.loseWriteConnection()

    def timeoutConnection(self) -> None:  # noqa: N802
        if self._discarded is None:
            super().timeoutConnection()
        else:
            self.transport.abortConnection()


@cache
def _upload_paths() -> tuple[str, ...]:
    names = "admin:quiz_question_import", "admin:accounts_invitations_import", "change_logo"
    return tuple(map(reverse, names))


@cache
def _page(reason: str, language: str) -> bytes:
    """`language` is the active one, for the cache's key."""
    return render_to_string("413.html", {"reason": reason}).encode()
