"""Time pages and sweeps on a small site and a large one: `python -m benchmarks.scale`.

Each site is a database on a throw-away PostgreSQL, with a process of its own. They take turns, so
a busy machine slows them alike. Exits with status 1 if the large one takes more than twice as long.
"""
# mypy: allow-untyped-calls

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from statistics import median
from typing import Any

import django
import psycopg

from tests.servers import Postgres

TARGET = 2


class Site(ProcessPoolExecutor):
    def __init__(self, url: str, folder: str) -> None:
        super().__init__(1, get_context("spawn"), set_up, (url, folder))

    def ask(self, function: str, *arguments: Any) -> Any:
        return self.submit(_call, "scale_cases", function, *arguments).result()


def set_up(url: str, folder: str) -> None:
    for name in [n for n in os.environ if n.startswith(("OKIYA_", "REDIS_URL", "EMAIL_URL"))]:
        del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="okiya_site.settings", DATABASE_URL=url, OKIYA_DATA_DIR=folder
    )
    django.setup()


def _call(module: str, function: str, *arguments: Any) -> Any:
    """By name, because these modules cannot be imported until Django has its database."""
    return getattr(import_module(f"benchmarks.{module}"), function)(*arguments)


def compare(small: Site, large: Site, rounds: int, only: str = "") -> bool:
    """Print each case's median times, and say whether all are within the target."""
    print(f"{'':42}{'small ms':>9}{'large ms':>9}{'ratio':>7}{'queries':>10}{'first ms':>10}")
    ratios: list[float] = []
    for case in (name for name in small.ask("names") if only in name):
        # The first request compiles templates and makes the counts that are remembered.
        _, (first, _) = small.ask("run", case), large.ask("run", case)
        runs = [[site.ask("run", case) for site in (small, large)] for _ in range(rounds)]
        little, much = (median(pair[n][0] for pair in runs) for n in (0, 1))
        (_, few), (_, many) = runs[-1]
        ratios.append(much / little)
        print(
            f"{case:42}{little:9.1f}{much:9.1f}{ratios[-1]:7.2f}{few:6} {many:3}{first:10.0f}",
            " MISSED" * (ratios[-1] > TARGET),
            flush=True,
        )
    return max(ratios) <= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="on the small site")
    parser.add_argument("--times", type=int, default=100, help="how much larger the other is")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--only", default="", help="the cases with this in their names")
    options = parser.parse_args()

    with Postgres() as server, tempfile.TemporaryDirectory() as folder:
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE okiya_large")
        with Site(server.url, folder) as small, Site(f"{server.url}_large", folder) as large:
            began, sizes = time.monotonic(), (options.players, options.players * options.times)
            for seeding in [
                site.submit(_call, "scale_seed", "seed", players)
                for site, players in zip((small, large), sizes, strict=True)
            ]:
                seeding.result()
            print(f"Seeded {sizes[0]:,} and {sizes[1]:,} players", end=" ")
            print(f"in {time.monotonic() - began:.0f} s.")
            return 0 if compare(small, large, options.rounds, options.only) else 1


if __name__ == "__main__":
    sys.exit(main())
