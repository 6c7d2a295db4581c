# mypy: allow-untyped-calls
"""A throw-away site on loopback, and the players and matches on it."""

import asyncio
import json
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from random import Random
from typing import Any

import django
from django.core.management import call_command
from websockets.asyncio.client import ClientConnection

from benchmarks.live.client import MatchPage, Players, open_socket
from tests import servers

SERVER = "benchmarks.live.server"
Seated = tuple[int, list[str]]  # a match's id, and its people's sessions


def environment(data: str) -> dict[str, str]:
    """For a one-process site in this folder, whatever the shell has set."""
    unset = [name for name in os.environ if name.startswith("OKIYA_")]
    return dict.fromkeys([*unset, "DATABASE_URL", "REDIS_URL", "EMAIL_URL"], "") | {
        "DJANGO_SETTINGS_MODULE": "okiya_site.settings",
        "OKIYA_DATA_DIR": data,
    }


@contextmanager
def running(form: str) -> Iterator["Site"]:
    """This process joins it as a Django process, to set the scene."""
    with ExitStack() as stack:
        run = stack.enter_context
        os.environ |= environment(run(tempfile.TemporaryDirectory(prefix="okiya-bench-")))
        if form == "scaled":
            os.environ["DATABASE_URL"] = run(servers.Postgres()).url
            os.environ["REDIS_URL"] = run(servers.Redis()).url
        django.setup()
        call_command("migrate", verbosity=0)
        env = servers.REAL_SETTINGS  # and not the tests' own, which skip work
        if form == "scaled":
            celery = sys.executable, "-m", "celery", "--quiet", "-A", "okiya_site"
            run(servers.Process(*celery, "beat", env=env))
            run(servers.Process(*celery, "worker", "--concurrency", 2, env=env))
            command = ["daphne", "-v0", "-p", "{port}", f"{SERVER}:application"]
        else:
            command = [SERVER, "serve", "--port", "{port}"]
        web = run(servers.Web("-m", *command, env=env))
        yield Site(web.url)
        assert "Traceback" not in web.log


class Site:
    def __init__(self, url: str) -> None:
        from benchmarks.live import seeding  # it imports models

        self.url, self.chance = url, Random(1)
        self._seeding = seeding
        self._gauges: ClientConnection | None = None

    async def gauges(self) -> dict[str, Any]:
        # Kept open, so that a server too busy for a handshake can still be read.
        self._gauges = self._gauges or await open_socket(self.url, "/ws/gauges/")
        await self._gauges.send("read")
        return dict(json.loads(await self._gauges.recv()))

    async def new_members(self, count: int) -> list[str]:
        """Their sessions."""
        return await asyncio.to_thread(self._seeding.members, count)

    async def new_matches(self, count: int, format: str = "single") -> list[Seated]:
        return await asyncio.to_thread(self._seeding.okiya, count, format)

    async def new_matches_under_way(self, count: int) -> list[Seated]:
        return await asyncio.to_thread(self._seeding.okiya_under_way, count, self.chance)

    async def new_bot_matches(self, count: int) -> list[Seated]:
        return await asyncio.to_thread(self._seeding.okiya_against_bots, count)

    async def new_iki_matches(self, count: int, bots: int = 0) -> list[Seated]:
        return await asyncio.to_thread(self._seeding.iki, count, bots, self.chance)

    @asynccontextmanager
    async def seated(self, matches: list[Seated]) -> AsyncIterator[list[Players]]:
        chance = self.chance
        seated = [
            Players([await MatchPage.open(self.url, pk, key, chance) for key in keys], chance)
            for pk, keys in matches
        ]
        yield seated
        for players in seated:
            for page in players.pages:
                await page.close()

    async def settle(self) -> None:
        """Lets the reviews of finished matches end, so that they are not charged to an echo."""
        async with asyncio.timeout(300):
            while await asyncio.to_thread(self._seeding.has_reviews_waiting):
                await asyncio.sleep(0.2)
