"""A streamed response is made no faster than its client reads, and is cut off if it fails.

Daphne takes whatever it is given and keeps it in memory until the client has read it. After an
exception it tries to begin a second response, and leaves the client waiting.
"""

# Twisted annotates only some of its methods.
# mypy: allow-untyped-calls

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server

# The header that stops nginx from buffering a response. Other responses are handed over at once,
# so that a slow client cannot hold on to a view's thread or its connection to the database.
UNBUFFERED = b"X-Accel-Buffering"
PATIENCE = 300  # seconds, for which a client may read nothing

_handle_reply = Server.handle_reply
_handle_exception = WebRequest.handle_exception


def install() -> None:
    """On Daphne's own classes, since the `daphne` command offers no way to name others."""
    Server.handle_reply = handle_reply
    WebRequest.handle_exception = handle_exception


async def handle_reply(server: Server, request: Any, message: dict[str, Any]) -> None:
    """This is ASGI's `send`."""
    if not (message.get("more_body") and request.responseHeaders.hasHeader(UNBUFFERED)):
        await _handle_reply(server, request, message)
        return
    if request.channel is None:  # the client has gone, which a post is not told
        raise asyncio.CancelledError
    valve = Valve()
    request.registerProducer(valve, True)
    try:
        await _handle_reply(server, request, message)
        async with asyncio.timeout(PATIENCE):
            await valve.is_open.wait()
    except TimeoutError:
        request.transport.abortConnection()
        raise asyncio.CancelledError from None
    finally:
        if request.channel is not None:
            request.unregisterProducer()


def handle_exception(request: WebRequest, exception: Exception) -> None:
    """A response that lacks its last chunk is one that every client reports as having failed."""
    if request._response_started:
        request.transport.abortConnection()
    else:
        _handle_exception(request, exception)


class Valve:
    """A Twisted producer. It is paused while the connection's buffer is full."""

    def __init__(self) -> None:
        self.is_open = asyncio.Event()
        self.is_open.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.is_open.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.is_open.set()

    stopProducing = resumeProducing  # noqa: N815  # the next chunk finds that the client has gone
