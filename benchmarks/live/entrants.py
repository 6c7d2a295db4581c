"""An arena's entrants, with its page open. They run in a client process, which has no Django."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier, Event
from typing import TypeVar

from benchmarks.live.browser import ATTRIBUTE, NEWS, AnyPage, Browser, Tab
from benchmarks.live.client import MatchPage, Message, Page
from benchmarks.live.night import REPORT_TO

FETCHING_TAG = re.compile(r'<[^<>]*hx-trigger="[^"]*(?:okiya:|every )[^<>]*>')
EVERY = re.compile(r"every (\d+)s")
REPORT_EVERY = 5  # seconds, for as long as a board waits for someone
CONNECTIONS = 6  # that a browser opens to one site
Result = TypeVar("Result")
_failures: list[str] = []


async def _patiently(ask: Callable[[], Awaitable[Result]]) -> Result:
    """An overloaded server is what this may find, so a failure is noted and tried again."""
    while True:
        try:
            return await ask()
        except (OSError, RuntimeError) as failure:
            _failures.append(repr(failure))
            await asyncio.sleep(1)


class EntrantsTab(Tab[AnyPage]):
    """Its parts ask for themselves as htmx has them do: one request at a time, and one queued."""

    def __init__(self, browser: Browser, path: str, page: AnyPage) -> None:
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
            answer = await _patiently(lambda: self._fetch(part))
            # A part that replaces itself has a new address, which says what it has seen.
            for tag in FETCHING_TAG.findall(answer.text):
                if (fresh := dict(ATTRIBUTE.findall(tag))).get("id") == part["id"]:
                    part.update(fresh)


def attend(site: str, path: str, sessions: list[str], ready: Barrier, over: Event) -> list[str]:
    """Open everyone's page, and do as it would until this is over. Returns what failed."""
    try:
        asyncio.run(_attend(site, path, sessions, ready, over))
    except BaseException:
        ready.abort()
        raise
    return _failures


async def _attend(site: str, path: str, sessions: list[str], ready: Barrier, over: Event) -> None:
    # With fewer threads, the client would spare the server the rush that real browsers make.
    chance, threads = Random(1), ThreadPoolExecutor(len(sessions) * CONNECTIONS)
    async with asyncio.TaskGroup() as group:
        tasks = []
        for session in sessions:
            tab = await EntrantsTab.open(Browser(site, session, chance, threads), path, Page)
            assert tab.polls, "The arena's page no longer polls, and so this client must change."
            tasks.append(group.create_task(_come_when_called(tab)))
        await asyncio.to_thread(ready.wait)
        await asyncio.to_thread(over.wait)
        for task in tasks:
            task.cancel()


async def _come_when_called(tab: EntrantsTab[Page]) -> None:
    browser = tab.browser
    await tab.page.until(lambda: tab.summoned_to, patience=None)
    await tab.page.close()
    _, board = await asyncio.gather(
        _patiently(lambda: browser.post(f"{tab.path}away/")),
        _patiently(lambda: EntrantsTab.open(browser, tab.summoned_to, MatchPage)),
    )
    while addresses := REPORT_TO.findall(board.page.html):
        await _patiently(lambda: browser.post(addresses[0]))
        await asyncio.sleep(REPORT_EVERY)
    await board.page.until(lambda: False, patience=None)  # so that its failure is noticed
