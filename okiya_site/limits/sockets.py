"""How many sockets one address may hold, and what a socket may send before a consumer sees it."""

import logging
import time
from collections import Counter, deque
from io import BytesIO
from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from daphne.ws_protocol import WebSocketFactory
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.core.handlers.asgi import ASGIRequest

from accounts.sessions import user_of_session
from okiya_site.common.consumers import IN_SECONDS, MAX_MESSAGE_BYTES, MAX_MESSAGES, TOO_FAST
from okiya_site.common.rate_limits import network_asking
from okiya_site.common.threads import in_thread
from okiya_site.deflate import DeflatingProtocol

logger = logging.getLogger(__name__)

FOR_A_NETWORK = 2000  # a club of 300 on one Wi-Fi, with six tabs each
MORE_FOR_A_PLAYER = 20
MOST_FRAMES = MAX_MESSAGES * 5  # in the time that those messages are counted over


def install() -> None:
    WebSocketFactory.protocol = LimitedProtocol


class LimitedProtocol(DeflatingProtocol):
    """A consumer sees only whole messages, so neither pings nor a message of endless fragments."""

    # Not autobahn's limit on whole messages, which would apply to the boards sent as well.
    maxFramePayloadSize = most_inflated = MAX_MESSAGE_BYTES * 16  # noqa: N815

    def __init__(self) -> None:
        super().__init__()
        self._arrivals: deque[float] = deque(maxlen=MOST_FRAMES)

    def onFrameBegin(self) -> None:  # noqa: N802
        super().onFrameBegin()
        now = time.monotonic()
        if len(self._arrivals) == MOST_FRAMES and now - self._arrivals[0] < IN_SECONDS:
            self.sendClose(TOO_FAST)
            self.dropConnection()
        self._arrivals.append(now)


class SocketsPerAddress(BaseMiddleware):
    """Once a network has its fill of sockets, only players who are logged in may open more.

    A page whose socket is refused asks again later, and a match page polls meanwhile.
    """

    def __init__(self, inner: Any) -> None:
        super().__init__(inner)
        self._open: Counter[str | int] = Counter()  # by network, or by a player's id

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if (holder := await self._with_room(scope)) is None:
            return await WebsocketDenier()(scope, receive, send)
        self._open[holder] += 1
        if self._open[holder] == FOR_A_NETWORK:
            logger.warning("%s holds %d sockets, which is the limit", holder, FOR_A_NETWORK)
        try:
            return await super().__call__(scope, receive, send)
        finally:
            self._open[holder] -= 1
            if not self._open[holder]:
                del self._open[holder]

    async def _with_room(self, scope: Any) -> str | int | None:
        network = _network(scope)
        if self._open[network] < FOR_A_NETWORK:
            return network
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        player = await in_thread(user_of_session, key) if key else None
        return player.pk if player and self._open[player.pk] < MORE_FOR_A_PLAYER else None


def _network(scope: Any) -> str:
    """As it is for a page, which is what decides how far X-Forwarded-For is believed."""
    try:
        return network_asking(ASGIRequest(scope | {"method": "GET"}, BytesIO()))
    except (ImproperlyConfigured, PermissionDenied):  # it came round a proxy, or by a Unix socket
        return "An unknown address"
