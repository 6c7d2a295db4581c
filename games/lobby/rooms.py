"""The pages on which this process is showing the lobby."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from typing import Any, Protocol

from channels.layers import get_channel_layer

from games.lobby import broadcasts, rendering
from games.lobby.rendering import Rows, Wanted
from okiya_site.common import availability
from okiya_site.common.batches import Batch
from okiya_site.common.threads import aside

FOLD_SECONDS = 0.4  # changes that come within this time are shown together
REREAD_SECONDS = 10.0  # broadcasts can be lost, and none tells of who comes, goes or ends a match


class Page(Protocol):
    user_id: int | None
    language: str

    async def send_json(self, content: Any) -> None: ...


class Room:
    """It hears of a change once, reads the lobby once, and sends each page its own difference."""

    def __init__(self) -> None:
        # What each page was last sent, by list. A page that has named no lists yet has None.
        self._pages: dict[Page, dict[str, Rows] | None] = {}
        self._tasks: list[asyncio.Task[None]] = []

    def enter(self, page: Page) -> None:
        if not self._pages:
            self._due = Batch(self._refresh, seconds=FOLD_SECONDS)
            self._turn = asyncio.Lock()
            self._tasks = [asyncio.create_task(work) for work in (self._listen(), self._reread())]
        self._pages[page] = None

    def leave(self, page: Page) -> None:
        self._pages.pop(page, None)
        if not self._pages:
            for task in self._tasks:
                task.cancel()

    def watch(self, page: Page, lists: Collection[str]) -> None:
        """Send this page these lists whole, and from then on whatever changes in them."""
        self._pages[page] = {name: [] for name in lists if name in rendering.LISTS}
        for name in self._pages[page] or ():
            self._due.add((page, name))

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        channel = await layer.new_channel()
        try:
            await layer.group_add(broadcasts.GROUP, channel)
            while True:
                change = await layer.receive(channel)
                self._mark_due(change.get("lists") or rendering.LISTS)
                for page, shown in self._pages.items():
                    if shown is None:
                        self._due.add((page, None))
        finally:
            await layer.group_discard(broadcasts.GROUP, channel)

    async def _reread(self) -> None:
        while True:
            await asyncio.sleep(REREAD_SECONDS)
            self._mark_due(rendering.LISTS)

    def _mark_due(self, lists: Collection[str]) -> None:
        for page, shown in self._pages.items():
            for name in shown or ():
                if name in lists:
                    self._due.add((page, name))

    async def _refresh(self, due: set[tuple[Page, str | None]]) -> None:
        """Send these lists to these pages. A page that is due with no list fetches its own."""
        wanted: dict[Page, list[Wanted]] = defaultdict(list)
        for page, name in due:
            if name:
                wanted[page].append(Wanted(name, page.user_id, page.language))
            elif page in self._pages:
                await page.send_json({"type": "lobby"})
        if not wanted:
            return
        async with self._turn:  # or an older reading could be sent after a newer one
            availability.check()
            fresh = await aside(rendering.rows_for_pages, set().union(*wanted.values()))
            for page, lists in wanted.items():
                await self._send(page, {each.name: fresh[each] for each in lists})

    async def _send(self, page: Page, fresh: dict[str, Rows]) -> None:
        shown = self._pages.get(page) or {}  # it may have left, or been hidden, meanwhile
        changes = {}
        for name, rows in fresh.items():
            if name in shown and rows != shown[name]:
                positions = {row: position for position, row in enumerate(shown[name])}
                changes[name] = [positions.get(row, row) for row in rows]
                shown[name] = rows
        if changes:
            await page.send_json({"type": "lists", "lists": changes})
            await asyncio.sleep(0)  # a move need not wait until every page has been written to


room = Room()
