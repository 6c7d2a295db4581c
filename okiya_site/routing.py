"""Sockets. A page opens exactly one."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path

from accounts.consumers import PageConsumer
from games.lobby.consumers import LobbyConsumer
from games.matches.consumers import MatchConsumer
from games.matches.converters import MATCH_ID
from okiya_site.limits.sockets import SocketsPerAddress
from okiya_site.security import SameOrigin

CONSUMERS: dict[str, Any] = {
    "ws/": PageConsumer,
    "ws/lobby/": LobbyConsumer,
    f"ws/matches/{MATCH_ID}/": MatchConsumer,
    "<path:anything_else>": WebsocketDenier,
    "": WebsocketDenier,
}
routes: list[Any] = [path(route, consumer.as_asgi()) for route, consumer in CONSUMERS.items()]
sockets = SameOrigin(CookieMiddleware(SocketsPerAddress(URLRouter(routes))))
