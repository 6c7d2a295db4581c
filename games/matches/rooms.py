"""The pages on which this process is showing a match.

A change is rendered once for each player who is here, and once for all the spectators.
"""

import asyncio
import json
from collections.abc import Callable, Collection
from typing import Protocol, Self
from weakref import WeakValueDictionary

from games.matches import frames, storage
from games.matches.models import Match
from games.matches.rendering import Parts
from okiya_site.common.threads import in_thread

Viewpoint = int | None  # a player's id, or None for spectators
Frames = dict[Viewpoint, str]


class Page(Protocol):
    async def send(self, text_data: str) -> None: ...


class Room:
    """It lives as long as its pages' sockets do."""

    _open: WeakValueDictionary[int, Self] = WeakValueDictionary()

    def __init__(self, match_id: int) -> None:
        self.match_id, self.revision = match_id, -1
        self._pages: dict[Page, Viewpoint] = {}
        self._for_spectators = ""  # kept for the next to arrive; players arrive too seldom
        self._turn = asyncio.Lock()

    @classmethod
    def of(cls, match_id: int) -> Self:
        return cls._open.setdefault(match_id, cls(match_id))

    async def enter(self, page: Page, user_id: int | None) -> None:
        match = await in_thread(storage.settled, self.match_id)
        viewpoint = user_id if match.seat_of(user_id) else None
        async with self._turn:
            frame = self._for_spectators
            if viewpoint or not frame or match.revision > self.revision:
                source = (lambda: match) if match.revision >= self.revision else self._read
                frame = (await self._show(source, [viewpoint]))[viewpoint]
            self._pages[page] = viewpoint
            await page.send(frame)

    def leave(self, page: Page) -> None:
        self._pages.pop(page, None)

    async def change(self, make: Callable[[], Match]) -> None:
        """Make a change and show it, in one trip to a thread and with no second reading."""
        async with self._turn:
            await self._show(make)

    async def catch_up(self, revision: int) -> None:
        if revision > self.revision:
            async with self._turn:
                if revision > self.revision:
                    await self._show(self._read)

    def _read(self) -> Match:
        return storage.settled(self.match_id)

    async def _show(self, source: Callable[[], Match], also: Collection[Viewpoint] = ()) -> Frames:
        viewpoints, shown = {*self._pages.values(), *also}, self.revision

        def render() -> tuple[int, Frames]:
            match = source()
            wanted = viewpoints if match.revision > shown else also
            shared: Parts = {}
            return match.revision, {v: json.dumps(frames.render(match, v, shared)) for v in wanted}

        revision, rendered = await in_thread(render)
        if revision > shown:
            self.revision, self._for_spectators = revision, ""
            for page, viewpoint in list(self._pages.items()):
                await page.send(rendered[viewpoint])
        self._for_spectators = rendered.get(None, self._for_spectators)
        return rendered
