"""An arena's entrants, with its page open. They run in a client process, which has no Django."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier, Event

from benchmarks.live.browser import ATTRIBUTE, FETCHING_TAG, NEWS, Browser, Tab
from benchmarks.live.client import MatchPage, Message, Page
from benchmarks.live.night import REPORT_TO

EVERY = re.compile(r"every (\d+)s")
REPORT_EVERY = 5  # seconds, for as long as a board waits for someone
CONNECTIONS = 6  # that a browser opens to one site


class ArenaTab(Tab[Page]):
    """Its parts ask for themselves as htmx has them do: one request at a time, and one queued."""

    def __init__(self, browser: Browser, path: str, page: Page) -> None:
        super().__init__(browser, path, page)
        self.summoned_to = ""
        self._due: list[tuple[dict[str, str], asyncio.Event]] = []

    def add(self, markup: str) -> None:
        for tag in FETCHING_TAG.findall(markup):
            part, due = dict(ATTRIBUTE.findall(tag)), asyncio.Event()
            self._due.append((part, due))
            self.page.in_background(self._keep_fresh(part, due))
            if every := EVERY.search(part["hx-trigger"]):
                self.page.in_background(self._poll(int(every[1]), due))

    @property
    def polls(self) -> bool:
        return any(EVERY.search(part["hx-trigger"]) for part, _ in self._due)

    def _hear(self, message: Message) -> None:
        if message["type"] == "summons":
            self.summoned_to = message["url"]
        for part, due in self._due:
            if message["type"] in NEWS.findall(part["hx-trigger"]):
                due.set()

    async def _poll(self, seconds: int, due: asyncio.Event) -> None:
        await asyncio.sleep(self.browser.chance.uniform(0, seconds))
        while True:
            due.set()
            await asyncio.sleep(seconds)

    async def _keep_fresh(self, part: dict[str, str], due: asyncio.Event) -> None:
        while await due.wait():
            due.clear()
            # A part that replaces itself has a new address, which says what it has seen.
            for tag in FETCHING_TAG.findall((await self._fetch(part)).text):
                if (fresh := dict(ATTRIBUTE.findall(tag))).get("id") == part["id"]:
                    part.update(fresh)


def attend(site: str, path: str, sessions: list[str], ready: Barrier, over: Event) -> None:
    """Open everyone's page, say so, and do as the pages would until it is over."""
    try:
        asyncio.run(_attend(site, path, sessions, ready, over))
    except BaseException:
        ready.abort()
        raise


async def _attend(site: str, path: str, sessions: list[str], ready: Barrier, over: Event) -> None:
    # With fewer threads, the client would spare the server the rush that real browsers make.
    chance, threads = Random(1), ThreadPoolExecutor(len(sessions) * CONNECTIONS)
    async with asyncio.TaskGroup() as group:
        tasks = []
        for session in sessions:
            tab = await ArenaTab.open(Browser(site, session, chance, threads), path, Page)
            assert tab.polls, "The arena's page no longer polls, and so this client must change."
            tasks.append(group.create_task(_come_when_called(tab)))
        await asyncio.to_thread(ready.wait)
        await asyncio.to_thread(over.wait)
        for task in tasks:
            task.cancel()


async def _come_when_called(tab: ArenaTab) -> None:
    browser = tab.browser
    await tab.page.until(lambda: tab.summoned_to, patience=None)
    await tab.page.close()
    _, board = await asyncio.gather(
        browser.post(f"{tab.path}away/"), Tab.open(browser, tab.summoned_to, MatchPage)
    )
    while addresses := REPORT_TO.findall(board.page.html):
        await browser.post(addresses[0])
        await asyncio.sleep(REPORT_EVERY)
    await board.page.until(lambda: False, patience=None)  # so that its failure is noticed
