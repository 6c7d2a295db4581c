"""The site, with two more sockets: a stock echo, and the process's gauges.

Run as a module it is `okiya`, and Daphne can serve its `application`.
"""

import json
import time
from pathlib import Path
from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path

django.setup()

from games.lobby import rendering as lobby_rendering  # noqa: E402
from games.matches.rendering import Display  # noqa: E402
from okiya_site import cli, routing  # noqa: E402

calls = {"renders": 0, "lobby renders": 0}


def count_calls(owner: object, function: str, gauge: str) -> None:
    original = getattr(owner, function)

    def counted(*args: Any) -> Any:
        calls[gauge] += 1
        return original(*args)

    setattr(owner, function, counted)


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data)


class Gauges(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        resident = Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]
        readings = {"cpu": time.process_time(), "kb": int(resident)} | calls
        await self.send(json.dumps(readings))


count_calls(Display, "parts", "renders")
count_calls(lobby_rendering, "rows_for_pages", "lobby renders")
extra: dict[str, Any] = {"ws/echo/": Echo, "ws/gauges/": Gauges}
routing.routes[:0] = [path(route, consumer.as_asgi()) for route, consumer in extra.items()]

if __name__ == "__main__":
    cli.main()
elif __name__ != "__mp_main__":  # the child in which the embedded server searches
    from okiya_site.asgi import application as application
