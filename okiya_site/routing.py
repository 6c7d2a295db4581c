"""Sockets. A page opens exactly one."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path

from games.lobby.consumers import LobbyConsumer, MatchPageConsumer, SearchingConsumer
from games.matches.converters import MATCH_ID
from okiya_site.limits.sockets import SocketsPerAddress
from okiya_site.security import SameOrigin

CONSUMERS: dict[str, Any] = {
    "ws/": SearchingConsumer,
    "ws/lobby/": LobbyConsumer,
    f"ws/matches/{MATCH_ID}/": MatchPageConsumer,
    "<path:anything_else>": WebsocketDenier,
    "": WebsocketDenier,
}
routes: list[Any] = [path(route, consumer.as_asgi()) for route, consumer in CONSUMERS.items()]
sockets = SameOrigin(CookieMiddleware(SocketsPerAddress(URLRouter(routes))))
