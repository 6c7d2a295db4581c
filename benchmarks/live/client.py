"""Sockets that behave as the match page does."""

import asyncio
import json
import re
import time
from random import Random
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

PING_EVERY, PATIENCE = 5, 30  # seconds
VERSION = re.compile(r'data-version="(\d+)"')
LEGAL = re.compile(r'id="(\w\d)" class="plot tile legal"')


async def open_socket(site: str, path: str, session: str = "") -> ClientConnection:
    """Only a page's socket offers compression, as browsers do. It would make an echo dearer."""
    return await connect(
        site.replace("http", "ws") + path,
        additional_headers={"Cookie": f"sessionid={session}", "Origin": site},
        compression=None if path in ("/ws/echo/", "/ws/gauges/") else "deflate",
        proxy=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    )


def parts_of(earlier: list[str], frame: dict[str, Any]) -> list[str]:
    """The parts of a frame, given those of the one before it."""
    return [earlier[part] if isinstance(part, int) else part for part in frame["parts"]]


async def round_trip(socket: ClientConnection, text: str = '{"type": "act"}') -> float:
    start = time.perf_counter()
    await socket.send(text)
    await socket.recv()
    return time.perf_counter() - start


class Page:
    """A player's or a spectator's. A refusal, a closed socket or a silence raises."""

    def __init__(self, socket: ClientConnection, chance: Random) -> None:
        self.socket, self.html, self.version, self.shown_at = socket, "", -1, 0.0
        self._changed = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._ping(chance))]
        self._tasks[0].add_done_callback(lambda _: self._changed.set())

    @classmethod
    async def open(cls, site: str, match_id: int, session: str, chance: Random) -> Self:
        page = cls(
            await open_socket(site, f"/ws/matches/{match_id}/?frames=parts", session), chance
        )
        await page.shows(0)
        return page

    async def shows(self, version: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while self.version < version:
                self._check()
                self._changed.clear()
                await self._changed.wait()

    async def send(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def close(self) -> None:
        self._check()
        for task in self._tasks:
            task.cancel()
        await self.socket.close()

    def _check(self) -> None:
        if self._tasks[0].done():
            self._tasks[0].result()

    async def _listen(self) -> None:
        parts: list[str] = []
        while True:
            message = json.loads(await self.socket.recv())
            if message["type"] == "frame":
                parts = parts_of(parts, message)
                self.html, self.shown_at = "".join(parts), time.perf_counter()
                self.version = int(VERSION.findall(self.html[:400])[0])
                self._changed.set()
            elif message["type"] == "probe":
                await self.send(type="echo")
            elif message["type"] == "refused":
                raise RuntimeError(message["reason"])

    async def _ping(self, chance: Random) -> None:
        await asyncio.sleep(chance.uniform(0, PING_EVERY))
        while True:
            await self.send(type="ping")
            await asyncio.sleep(PING_EVERY)


class Pair:
    """Both players of a match, who move at random."""

    def __init__(self, pages: list[Page], chance: Random) -> None:
        self.pages, self._chance = pages, chance

    @property
    def is_playing(self) -> bool:
        return 'class="table playing' in self.pages[0].html[:200]

    async def move(self) -> float:
        """Waits for both boards, and returns the seconds until the opponent's."""
        opponent, mover = sorted(self.pages, key=lambda page: " my-turn" in page.html[:200])
        version, cell = mover.version, self._chance.choice(LEGAL.findall(mover.html))
        start = time.perf_counter()
        await mover.send(type="act", move=cell, version=version)
        for page in opponent, mover:
            await page.shows(version + 1)
        return opponent.shown_at - start

    async def play_out(self) -> int:
        moves = 0
        while self.is_playing:
            await self.move()
            moves += 1
        return moves
