"""Measure live play: `scripts/bench`. Exits with status 1 if a target is missed. For Linux."""

import argparse
import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import cast

from benchmarks.live import idle, memory
from benchmarks.live.parts import ARENA, CPU_TARGET, LIVE, on_own_site


def in_own_process(part: str, given: argparse.Namespace) -> bool:
    """Or one part would leave running matches, and freed memory, for the next."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(on_own_site, part, given).result()


def checkout(text: str) -> Path:
    if not (Path(text) / "okiya_site").is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout of Okiya")
    return Path(text).resolve()


def at_least(least: float, kind: type = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not kind(text) >= least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return cast(float, kind(text))

    return number


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--form", choices=list(CPU_TARGET), default="embedded", help=f"for {', '.join(LIVE)}")
    add("--only", action="append", choices=["club", *LIVE, "idle", "memory", "arena"])
    add("--rounds", type=at_least(1), default=8)
    add("--matches", type=int, default=1000, help="in the crowd")
    add("--seconds", type=int, default=60, help="that the crowd plays for, and an idle site runs")
    add("--night", type=at_least(1), default=120, help="seconds that the club night lasts")
    add("--size", type=at_least(0.01, float), default=1, help="of the club: 2 is twice the people")
    add("--before", type=checkout, help="another checkout, whose idle CPU is the yardstick")
    add("--played", type=at_least(memory.READINGS), default=10_000, help="matches, for memory")
    add("--entrants", type=at_least(2), default=500, help="in the arena")
    add("--spell", type=at_least(1), default=30, help="seconds of moves before the arena starts")
    given = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    given.only = given.only or ["club", *LIVE]
    met = True
    if "club" in given.only:
        met &= in_own_process("club", given)
    if "idle" in given.only or ("club" in given.only and given.before):
        met &= idle.measure(given.before, given.seconds)
    elif "club" in given.only:
        print("  To compare the CPU of an idle site as well, name a checkout with --before.")
    if set(LIVE) & set(given.only):
        met &= in_own_process("live", given)
    if "memory" in given.only:
        met &= in_own_process("memory", given)
    for part in ARENA if "arena" in given.only else ():
        met &= in_own_process(part, given)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
