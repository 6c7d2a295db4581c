"""What the members do on a club night. It runs in client processes, which have no Django."""

import asyncio
import gc
import re
import sys
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import count
from random import Random
from threading import Barrier

from benchmarks.live.browser import HTMX, Browser, Tab
from benchmarks.live.client import PATIENCE, MatchPage, Page, Players

LOBBY_CHANGE_EVERY, PAGE_LOAD_EVERY, LOOK_AT_THE_RESULT = 1, 2, 3  # seconds
CHAT_A_MOVE = 0.05
OPEN_CHALLENGES = 5
REPORT_TO = re.compile(r'data-report-to="([^"]+)"')
AWAITED_REVIEW = re.compile(r'class="awaited"\s+hx-get="([^"]+)"')
Samples = dict[str, list[float]]


class Kind(Enum):
    """A kind of match: its name in the samples, and the mean seconds between a person's moves."""

    OKIYA = "Okiya", 5
    OKIYA_BOT = "Okiya bot", 5
    IKI = "IKI", 3
    IKI_BOTS = "IKI bots", 3

    def __init__(self, label: str, seconds: int) -> None:
        self.label, self.seconds = label, seconds


@dataclass(frozen=True)
class Party:
    """The people in a match."""

    kind: Kind
    match_id: int
    sessions: list[str]


class Playing:
    """A party at its boards. When its match ends, it plays a rematch."""

    def __init__(self, site: str, party: Party, chance: Random, samples: Samples) -> None:
        self._kind, self._chance, self._samples = party.kind, chance, samples
        self._path = f"/matches/{party.match_id}/"
        self._browsers = [Browser(site, session, chance) for session in party.sessions]
        self.tabs: list[Tab[MatchPage]] = []

    async def open(self) -> None:
        self.tabs = [await Tab.open(each, self._path, MatchPage) for each in self._browsers]
        for tab in self.tabs:
            for address in REPORT_TO.findall(tab.page.html):  # the clocks wait for this
                await tab.browser.post(address)

    async def play(self) -> None:
        label, every = self._kind.label, self._kind.seconds
        await asyncio.sleep(self._chance.uniform(0, every))
        while True:
            next_at = time.monotonic() + every * self._chance.uniform(0.5, 1.5)
            players = Players([tab.page for tab in self.tabs], self._chance)
            if not players.is_playing:
                await self._rematch()
                self._samples["rematches"].append(1)
            elif len(self.tabs) > 1:
                self._samples[label].append(await players.move())
                self._samples[f"{label} bytes"] += players.sizes
                if self._chance.random() < CHAT_A_MOVE:
                    talker = self._chance.choice(self._browsers)
                    await talker.submit(f"{self._path}chat/", htmx=True, text="Nice one!")
            elif reply := await players.move_against_bots():
                self._samples[label].append(reply)
            await asyncio.sleep(next_at - time.monotonic())

    async def _rematch(self) -> None:
        address = f"{self._path}rematch/"
        for tab in self.tabs:
            tab.add((await tab.browser.get(address, HTMX)).text)
        await asyncio.gather(asyncio.sleep(LOOK_AT_THE_RESULT), *map(_fetch_review, self.tabs))
        answers = [await browser.post(address, htmx=True) for browser in self._browsers]
        assert answers[-1].leads_to, answers[-1].text
        self._path = answers[-1].leads_to
        for tab in self.tabs:
            await tab.page.close()
        await self.open()


async def _fetch_review(tab: Tab[MatchPage]) -> None:
    """A finished match's page asks each second, until it is sent on to the review."""
    for address in AWAITED_REVIEW.findall(tab.page.html):
        for _ in range(PATIENCE):
            await asyncio.sleep(1)
            if replay := (await tab.browser.get(address, HTMX)).leads_to:
                await tab.browser.get(replay, HTMX | {"HX-Target": "table"})
                break
        else:
            raise TimeoutError("The review has not come")


class Lobby:
    """Members with the home page or the lobby open, who take turns to post a challenge."""

    def __init__(self, site: str, sessions: Sequence[str], chance: Random) -> None:
        self.browsers = [Browser(site, session, chance) for session in sessions]
        self.tabs: list[Tab[Page]] = []
        self._posted: deque[tuple[Browser, str]] = deque()
        self._turns, self._chance = count(), chance

    async def open(self) -> None:
        for number, browser in enumerate(self.browsers):
            self.tabs.append(await Tab.open(browser, "/lobby/" if number % 2 else "/", Page))

    async def change(self) -> tuple[Browser, str]:
        """Post a challenge or take one down. Returns who did, and where they are sent next."""
        if len(self._posted) >= min(OPEN_CHALLENGES, len(self.browsers)):
            return await self.take_down()
        browser = self.browsers[next(self._turns) % len(self.browsers)]
        answer = await browser.submit("/play/", against="anyone")
        assert answer.leads_to.startswith("/challenges/"), answer
        self._posted.append((browser, answer.leads_to))
        return browser, answer.leads_to

    async def change_for_all(self) -> None:
        """Make a change, and wait until every page has been sent new lists."""

        async def shown(tab: Tab[Page], so_far: int) -> None:
            await tab.page.until(lambda: tab.heard["lists"] > so_far)

        await asyncio.gather(*(shown(tab, tab.heard["lists"]) for tab in self.tabs), self.change())

    async def take_down(self) -> tuple[Browser, str]:
        browser, challenge = self._posted.popleft()
        return browser, (await browser.submit(f"{challenge}cancel/")).leads_to

    async def close(self) -> None:
        for tab in self.tabs:
            await tab.page.close()
        while self._posted:
            await self.take_down()

    async def keep_changing(self, samples: Samples) -> None:
        while True:
            next_at = time.monotonic() + LOBBY_CHANGE_EVERY * self._chance.uniform(0.5, 1.5)
            browser, path = await self.change()
            await browser.get(path)
            samples["lobby changes"].append(1)
            await asyncio.sleep(next_at - time.monotonic())

    async def browse(self, paths: Sequence[str], samples: Samples) -> None:
        while True:
            await asyncio.sleep(PAGE_LOAD_EVERY * self._chance.uniform(0.5, 1.5))
            start = time.perf_counter()
            await self._chance.choice(self.browsers).get(self._chance.choice(paths))
            samples["page loads"].append(time.perf_counter() - start)


def attend(
    site: str, parties: list[Party], viewers: list[str], ready: Barrier, seconds: float
) -> Samples:
    """Open these people's pages, wait for the other processes, and play for so long."""
    gc.disable()  # the client's own pauses would pass for the server's
    sys.setswitchinterval(0.0005)  # and so would waiting for the threads that fetch
    try:
        return asyncio.run(_attend(site, parties, viewers, ready, seconds))
    except BaseException:
        ready.abort()
        raise


async def _attend(
    site: str, parties: list[Party], viewers: list[str], ready: Barrier, seconds: float
) -> Samples:
    samples: Samples = defaultdict(list)
    chance = Random(parties[0].match_id)
    lobby = Lobby(site, viewers, chance)
    matches = [Playing(site, party, chance, samples) for party in parties]
    await lobby.open()
    for match in matches:
        await match.open()
    await asyncio.to_thread(ready.wait)

    activities = [*(match.play() for match in matches), _time_own_delays(samples)]
    if viewers:
        watched = [f"/matches/{party.match_id}/" for party in parties[:2]]
        paths = ["/", "/ladder/", "/players/player1/", "/play/", *watched]
        activities += [lobby.keep_changing(samples), lobby.browse(paths, samples)]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(activity) for activity in activities]
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()
    for page in [tab.page for tab in lobby.tabs] + [t.page for m in matches for t in m.tabs]:
        await page.close()
    return samples


async def _time_own_delays(samples: Samples) -> None:
    """How late this process wakes, which is how much of a measured time could be its own."""
    while True:
        start = time.perf_counter()
        await asyncio.sleep(0.1)
        samples["own delays"].append(time.perf_counter() - start - 0.1)
