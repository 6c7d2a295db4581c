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

from benchmarks.live.client import Page, Pair, open_socket
from tests import servers

SERVER = "benchmarks.live.server"


@contextmanager
def running(form: str) -> Iterator["Site"]:
    """This process joins it as a Django process, to set the scene."""
    with ExitStack() as stack:
        run = stack.enter_context
        for name in [name for name in os.environ if name.startswith("OKIYA_")]:
            del os.environ[name]
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "okiya_site.settings",
            "OKIYA_DATA_DIR": run(tempfile.TemporaryDirectory(prefix="okiya-bench-")),
            "DATABASE_URL": run(servers.Postgres()).url if form == "scaled" else "",
            "REDIS_URL": run(servers.Redis()).url if form == "scaled" else "",
            "EMAIL_URL": "",
        }
        django.setup()
        call_command("migrate", verbosity=0)
        if form == "scaled":
            celery = sys.executable, "-m", "celery", "--quiet", "-A", "okiya_site"
            run(servers.Process(*celery, "beat"))
            run(servers.Process(*celery, "worker", "--concurrency", 2))
            web = run(servers.Web("-m", "daphne", "-v0", "-p", "{port}", f"{SERVER}:application"))
        else:
            web = run(servers.Web("-m", SERVER, "serve", "--port", "{port}"))
        yield Site(web.url)
        assert "Traceback" not in web.log


class Site:
    def __init__(self, url: str) -> None:
        self.url, self.chance = url, Random(1)
        self._players = 0
        self._gauges: ClientConnection | None = None

    async def gauges(self) -> dict[str, Any]:
        # Kept open, so that a server too busy for a handshake can still be read.
        self._gauges = self._gauges or await open_socket(self.url, "/ws/gauges/")
        await self._gauges.send("read")
        return dict(json.loads(await self._gauges.recv()))

    async def new_matches(self, count: int, format: str) -> list[tuple[int, list[str]]]:
        """Each one's id, and its players' sessions."""
        return await asyncio.to_thread(lambda: [self._new_match(format) for _ in range(count)])

    @asynccontextmanager
    async def seated(self, matches: list[tuple[int, list[str]]]) -> AsyncIterator[list[Pair]]:
        pairs = [
            Pair([await Page.open(self.url, pk, key, self.chance) for key in keys], self.chance)
            for pk, keys in matches
        ]
        yield pairs
        for pair in pairs:
            for page in pair.pages:
                await page.close()

    async def settle(self) -> None:
        """Lets the reviews of finished matches end, so that they are not charged to an echo."""
        from games.study.review.models import Review

        async with asyncio.timeout(60):
            while await Review.objects.filter(is_waiting=True).aexists():
                await asyncio.sleep(0.2)

    def _new_match(self, format: str) -> tuple[int, list[str]]:
        from django.test import Client

        from accounts.models import User
        from games.matches import services
        from games.matches.terms import Terms, TimeControl
        from games.rules.game import GAMES

        players, sessions = [], []
        for _ in range(2):
            self._players += 1
            players.append(User.objects.create_user(f"player{self._players}"))
            (client := Client()).force_login(players[-1])
            sessions.append(client.cookies["sessionid"].value)
        options = GAMES["okiya"].clean_options({"format": format})
        terms = Terms("okiya", options, TimeControl(1800, 5), rated=True)
        return services.start(terms=terms, players=players).pk, sessions
