"""Sockets. A page opens exactly one."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from accounts.consumers import PageConsumer
from games.lobby.consumers import LobbyConsumer
from games.matches.consumers import MatchConsumer
from okiya_site.security import SameOrigin

routes: list[Any] = [
    path("ws/", PageConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    path("ws/matches/<int:match_id>/", MatchConsumer.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
sockets = SameOrigin(CookieMiddleware(URLRouter(routes)))
