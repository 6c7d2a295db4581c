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

from games.matches.rendering import Display  # noqa: E402
from okiya_site import cli, routing  # noqa: E402

renders = 0
_render = Display.parts


def counted_render(display: Display) -> list[str]:
    global renders
    renders += 1
    return _render(display)


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data)


class Gauges(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        resident = Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]
        readings = {"cpu": time.process_time(), "kb": int(resident), "renders": renders}
        await self.send(json.dumps(readings))


Display.parts = counted_render  # type: ignore[method-assign, assignment]
extra: dict[str, Any] = {"ws/echo/": Echo, "ws/gauges/": Gauges}
routing.routes[:0] = [path(route, consumer.as_asgi()) for route, consumer in extra.items()]

if __name__ == "__main__":
    cli.main()
elif __name__ != "__mp_main__":  # the child in which the embedded server searches
    from okiya_site.asgi import application as application
