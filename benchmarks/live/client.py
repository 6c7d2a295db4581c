"""Sockets that behave as the pages' own do."""

import asyncio
import html
import json
import re
import time
from collections.abc import Callable, Coroutine
from random import Random
from typing import Any, Self, cast

from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 30  # seconds
VERSION = re.compile(r'data-version="(\d+)"')
# A button that the page shows as one that can be pressed, in either game.
MOVE = re.compile(r'class="[^"]*\b(?:legal|can)\b[^"]*"[^>]*name="move" value="([^"]+)"')
Message = dict[str, Any]


class Wire(ClientConnection):
    """It notes bytes as they come, before the client has spent any time on inflating them."""

    received, received_at = 0, 0.0

    def data_received(self, data: bytes) -> None:
        self.received_at = time.perf_counter()
        self.received += len(data)
        super().data_received(data)


async def open_socket(site: str, path: str, session: str = "") -> Wire:
    """Only a page's socket offers compression, as browsers do. It would make an echo dearer."""
    socket = await connect(
        site.replace("http", "ws") + path,
        additional_headers={"Cookie": f"sessionid={session}", "Origin": site},
        compression=None if path in ("/ws/echo/", "/ws/gauges/") else "deflate",
        create_connection=Wire,
        proxy=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    )
    return cast(Wire, socket)


def parts_of(earlier: list[str], frame: Message) -> list[str]:
    """The parts of a frame, given those of the one before it."""
    return [earlier[part] if isinstance(part, int) else part for part in frame["parts"]]


async def round_trip(socket: ClientConnection, text: str = '{"type": "act"}') -> float:
    start = time.perf_counter()
    await socket.send(text)
    await socket.recv()
    return time.perf_counter() - start


class Page:
    """A page's socket. A refusal, a closed socket or a silence raises."""

    ping_every = 25  # seconds

    def __init__(self, socket: Wire, chance: Random) -> None:
        self.socket = socket
        self.on_message: Callable[[Message], None] = lambda message: None
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._failure: BaseException | None = None
        self.in_background(self._listen())
        self.in_background(self._ping(chance))

    def in_background(self, work: Coroutine[Any, Any, Any]) -> None:
        """The work ends with the page, and its failure is the page's."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    async def until(
        self, condition: Callable[[], object], patience: float | None = PATIENCE
    ) -> None:
        async with asyncio.timeout(patience):
            while not condition():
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

    async def receive(self, message: Message) -> None:
        if message["type"] in ("refused", "failed"):
            raise RuntimeError(message)
        self.on_message(message)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            self._failure = self._failure or task.exception()
            self._changed.set()

    def _check(self) -> None:
        if self._failure:
            raise self._failure

    async def _listen(self) -> None:
        while True:
            await self.receive(json.loads(await self.socket.recv()))
            self._changed.set()

    async def _ping(self, chance: Random) -> None:
        # Pages that are opened together here would not be in a club, so their pings are spread.
        await asyncio.sleep(chance.uniform(0, self.ping_every))
        while True:
            await self.send(type="ping")
            await asyncio.sleep(self.ping_every)


class MatchPage(Page):
    """A player's or a spectator's."""

    ping_every = 5

    def __init__(self, socket: Wire, chance: Random) -> None:
        super().__init__(socket, chance)
        self.html, self.version, self.shown_at = "", -1, 0.0
        self._parts: list[str] = []

    @classmethod
    async def open(cls, site: str, match_id: int, session: str, chance: Random) -> Self:
        path = f"/ws/matches/{match_id}/?frames=parts&language=en-gb"
        page = cls(await open_socket(site, path, session), chance)
        await page.shows(0)
        return page

    @property
    def is_playing(self) -> bool:
        return "playing" in self._classes()

    @property
    def has_turn(self) -> bool:
        return "my-turn" in self._classes()

    @property
    def moves(self) -> list[str]:
        return [html.unescape(move) for move in MOVE.findall(self.html) if move != "undo"]

    async def shows(self, version: int) -> None:
        await self.until(lambda: self.version >= version)

    async def has_turn_or_ends(self) -> None:
        """Several bots may take long in all, so each of their turns renews the patience."""
        while self.is_playing and not self.has_turn:
            await self.shows(self.version + 1)

    async def receive(self, message: Message) -> None:
        if message["type"] == "frame":
            self._parts = parts_of(self._parts, message)
            self.html = "".join(self._parts)
            if (version := int(VERSION.findall(self.html[:500])[0])) != self.version:
                self.version, self.shown_at = version, self.socket.received_at
        elif message["type"] == "probe":
            await self.send(type="echo")
        await super().receive(message)

    def _classes(self) -> list[str]:
        return self.html[:300].partition('class="')[2].partition('"')[0].split()


class Players:
    """The people in a match, who move at random."""

    def __init__(self, pages: list[MatchPage], chance: Random) -> None:
        self.pages, self._chance = pages, chance
        self.sizes: list[int] = []  # what each move sent to each page, in bytes on the wire

    @property
    def is_playing(self) -> bool:
        return self.pages[0].is_playing

    async def move(self) -> float:
        """Waits for every board, and returns the seconds until the last of the opponents'."""
        mover = next(page for page in self.pages if page.has_turn)
        before = [page.socket.received for page in self.pages]
        version, start = await self._act(mover)
        for page, received in zip(self.pages, before, strict=True):
            await page.shows(version + 1)
            self.sizes.append(page.socket.received - received)
        return max(page.shown_at for page in self.pages if page is not mover) - start

    async def move_against_bots(self) -> float | None:
        """Waits for the next turn, and returns the seconds until a bot's reply, if one came."""
        (page,) = self.pages
        await page.has_turn_or_ends()
        if not page.is_playing:
            return None
        version, start = await self._act(page)
        await page.shows(version + 1)
        await page.has_turn_or_ends()
        return page.shown_at - start if page.version > version + 1 else None

    async def play_out(self) -> int:
        moves = 0
        while self.is_playing:
            await self.move()
            moves += 1
        return moves

    async def _act(self, page: MatchPage) -> tuple[int, float]:
        version, move, start = page.version, self._chance.choice(page.moves), time.perf_counter()
        await page.send(type="act", move=move, version=version)
        return version, start
