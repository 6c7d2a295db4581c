"""A browser without a screen: it loads a page, and then fetches what that page's markup asks for.

It fetches no static file, since a browser keeps those for a year.
"""

import asyncio
import gzip
import html
import re
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from random import Random
from typing import Generic, Self, TypeVar
from urllib.parse import urlencode, urlsplit

from websockets.exceptions import InvalidMessage

from benchmarks.live.client import PATIENCE, MatchPage, Message, Page, Wire, open_socket

CSRF_TOKEN = "a" * 32
HTMX = {"HX-Request": "true"}
FETCHING_TAG = re.compile(r'<\w+ [^<>]*hx-trigger="[^"]*okiya:[^<>]*>')
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
NEWS = re.compile(r"okiya:(\w+)")
SOCKET = re.compile(r'data-socket="([^"]+)"')
LIST = re.compile(r'data-list="(\w+)"')
_threads = ThreadPoolExecutor(64)
AnyPage = TypeVar("AnyPage", bound=Page)


@dataclass(frozen=True)
class Answer:
    text: str
    leads_to: str  # by a redirect, or ""


class Browser:
    """One person's. It keeps its connections open between requests."""

    def __init__(
        self, site: str, session: str, chance: Random, threads: ThreadPoolExecutor = _threads
    ) -> None:
        self.site, self.session, self.chance, self._threads = site, session, chance, threads
        self.requests = 0
        self._idle: list[HTTPConnection] = []

    async def get(self, path: str, headers: dict[str, str] | None = None) -> Answer:
        return await self._ask("GET", path, None, headers or {})

    async def post(self, path: str, *, htmx: bool = False, **fields: str) -> Answer:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF_TOKEN}
        if htmx:
            headers |= HTMX
        return await self._ask("POST", path, urlencode(fields), headers)

    async def submit(self, path: str, *, htmx: bool = False, **fields: str) -> Answer:
        """Post a form, which carries an id so that it acts only once."""
        return await self.post(path, htmx=htmx, form_id=secrets.token_urlsafe(16), **fields)

    async def connect(self, address: str) -> Wire:
        """A server that is far behind drops the handshake, and a page then tries again."""
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(InvalidMessage):
                    return await open_socket(self.site, address, self.session)
                await asyncio.sleep(0.25)

    async def _ask(self, method: str, path: str, body: str | None, more: dict[str, str]) -> Answer:
        self.requests += 1
        cookies = f"sessionid={self.session}; csrftoken={CSRF_TOKEN}"
        headers = {"Accept": "text/html", "Accept-Encoding": "gzip", "Cookie": cookies} | more
        kept = self._idle.pop() if self._idle else None
        connection = kept or HTTPConnection(urlsplit(self.site).netloc, timeout=PATIENCE)

        def exchange() -> Answer:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            content = response.read()
            if response.status >= 400:
                raise RuntimeError(f"{method} {path} was answered with {response.status}")
            if response.getheader("Content-Encoding") == "gzip":
                content = gzip.decompress(content)
            leads_to = response.getheader("Location") or response.getheader("HX-Redirect", "")
            return Answer(content.decode(), leads_to)

        try:
            answer = await asyncio.get_running_loop().run_in_executor(self._threads, exchange)
        except ConnectionError:
            if not kept:
                raise
            return await self._ask(method, path, body, more)  # the server had closed it as idle
        self._idle.append(connection)
        return answer


class Tab(Generic[AnyPage]):
    """An open page. On news from its socket, it fetches each part that listens for that news."""

    def __init__(self, browser: Browser, path: str, page: AnyPage) -> None:
        self.browser, self.path, self.page = browser, path, page
        self._parts: list[dict[str, str]] = []  # the attributes of each
        self.heard: Counter[str] = Counter()  # messages, by type
        page.on_message = self._hear

    @classmethod
    async def open(cls, browser: Browser, path: str, kind: type[AnyPage]) -> Self:
        markup = (await browser.get(path)).text
        address = html.unescape(SOCKET.findall(markup)[0])
        address += f"{'&' if '?' in address else '?'}language=en-gb"
        tab = cls(browser, path, kind(await browser.connect(address), browser.chance))
        tab.add(markup)
        if lists := LIST.findall(markup):
            await tab.page.send(type="watch", lists=lists)
        if isinstance(tab.page, MatchPage):
            await tab.page.shows(0)
        return tab

    def add(self, markup: str) -> None:
        """Note the parts of this markup that listen for news."""
        for tag in FETCHING_TAG.findall(markup):
            self._parts.append(dict(ATTRIBUTE.findall(tag)))

    def _hear(self, message: Message) -> None:
        self.heard[message["type"]] += 1
        for part in self._parts:
            if message["type"] in NEWS.findall(part["hx-trigger"]):
                self.page.in_background(self._fetch(part))

    async def _fetch(self, part: dict[str, str]) -> Answer:
        headers = HTMX | {"HX-Current-URL": self.browser.site + self.path}
        if "id" in part:
            headers |= {"HX-Target": part["id"], "HX-Trigger": part["id"]}
        return await self.browser.get(html.unescape(part["hx-get"]), headers)
