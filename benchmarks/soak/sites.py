# mypy: allow-untyped-calls
"""The two forms of the site, as child processes on loopback."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from tests import servers

DATABASE = "PostgreSQL"
OKIYA = sys.executable, "-m", "okiya_site"
CELERY = sys.executable, "-m", "celery", "-A", "okiya_site"


@dataclass
class Site:
    stack: ExitStack
    parts: dict[str, servers.Process] = field(default_factory=dict)  # in starting order

    @property
    def webs(self) -> dict[str, Any]:
        return {name: part for name, part in self.parts.items() if isinstance(part, servers.Web)}

    @property
    def ports(self) -> list[int]:
        return [web.port for web in self.webs.values()]

    def add(self, name: str, part: servers.Process) -> None:
        self.parts[name] = part
        self.stack.callback(part.remove if isinstance(part, servers.Postgres) else part.kill)
        part.start()

    def is_down_without(self, names: set[str]) -> bool:
        return DATABASE in names or names >= self.webs.keys()

    def end(self, name: str, *, gently: bool) -> None:
        if gently:
            # PostgreSQL answers SIGTERM by waiting for its clients to leave.
            try:
                self.parts[name].stop(signal.SIGINT if name == DATABASE else signal.SIGTERM)
            except subprocess.TimeoutExpired:
                print(f"{name} did not stop when asked, and is killed.", flush=True)
        self.parts[name].kill()

    def restart(self, name: str) -> None:
        # PostgreSQL will not start until the children of the one that was killed have noticed.
        for _ in range(20 if name == DATABASE else 0):
            try:
                self.parts[name].start()
                return
            except AssertionError:
                self.parts[name].kill()
                time.sleep(0.5)
        self.parts[name].start()

    def dead(self) -> list[str]:
        return [name for name, part in self.parts.items() if _has_ended(part)]

    def print_logs(self) -> None:
        for name, part in self.parts.items():
            print(f"--- {name}", part.log, sep="\n")


def _has_ended(part: Any) -> bool:
    return part.process.poll() is not None


def embedded(stack: ExitStack) -> Site:
    site = Site(stack)
    site.add("okiya serve", servers.embedded(env=servers.REAL_SETTINGS))
    return site


def scaled(stack: ExitStack) -> Site:
    site = Site(stack)
    site.add(DATABASE, postgres := servers.Postgres())
    site.add("Redis", redis := servers.Redis())
    os.environ.update(DATABASE_URL=postgres.url, REDIS_URL=redis.url)
    subprocess.run([*OKIYA, "migrate", "--verbosity", "0"], cwd=servers.PROJECT, check=True)
    site.add("beat", servers.Process(*CELERY, "beat", env=servers.REAL_SETTINGS))
    for number, queues in enumerate(["bots,sweep", "bots,sweep,mail,solver"], 1):
        options = "-Q", queues, "--concurrency", 2, "--hostname", f"worker{number}"
        worker = servers.Process(*CELERY, "worker", *options, env=servers.REAL_SETTINGS)
        site.add(f"worker {number}", worker)
    for number in 1, 2:
        daphne = "-m", "daphne", "-v", "0", "--port", "{port}", "okiya_site.asgi:application"
        site.add(f"Daphne {number}", servers.Web(*daphne, env=servers.REAL_SETTINGS))
    return site


FORMS = {"embedded": embedded, "scaled": scaled}
