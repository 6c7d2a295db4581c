"""The parts that each run on a site of their own, and those of live play, which share one."""

import argparse
import asyncio
import gc
import math
from dataclasses import astuple
from statistics import median, quantiles

from benchmarks.live import club, memory, quiet
from benchmarks.live.client import MatchPage, Players
from benchmarks.live.report import report
from benchmarks.live.site import Site, running

LIVE = "cpu", "latency", "spectators", "crowd"
ARENA = "arena without pages", "arena"
MOVE_EVERY, SPECTATORS = 10, 200
CPU_TARGET = {"embedded": 10, "scaled": 12}


async def cpu(site: Site, rounds: int, target: int) -> bool:
    move, echo = await quiet.cpu(site, rounds)
    return report(
        f"CPU, a move ({move * 1e3:.2f} ms) to an echo ({echo * 1e3:.2f} ms)", move / echo, target
    )


async def latency(site: Site, rounds: int) -> tuple[bool, float]:
    """Also returns a move's median."""
    move, echo = await quiet.latency(site, rounds)
    what = f"Median time, a move ({move * 1e3:.2f} ms) to an echo ({echo * 1e3:.2f} ms)"
    return report(what, move / echo, 8), move


async def spectators(site: Site) -> bool:
    matches, moves = await site.new_matches(1), 6
    async with site.seated(matches) as (pair,):
        pages = [
            await MatchPage.open(site.url, matches[0][0], "", site.chance)
            for _ in range(SPECTATORS)
        ]
        before = await site.gauges()
        for version in range(1, moves + 1):
            await pair.move()
            for page in pages:
                await page.shows(version)
        renders = ((await site.gauges())["renders"] - before["renders"]) / moves
        for page in pages:
            await page.close()
    return report(f"Renders a move for {SPECTATORS} spectators", renders - len(pair.pages), 1)


async def crowd(site: Site, matches: int, seconds: int, quiet_median: float) -> bool:
    times: list[float] = []

    async def play(pair: Players) -> None:
        await asyncio.sleep(site.chance.uniform(0, MOVE_EVERY))
        for _ in range(seconds // MOVE_EVERY):
            times.append(await pair.move())
            await asyncio.sleep(MOVE_EVERY - times[-1])

    waiting = await site.new_matches(matches, "sets")  # so that none ends early
    empty = await site.gauges()
    async with site.seated(waiting) as pairs:
        gc.disable()  # the client's own pauses would pass for the server's
        before = await site.gauges()
        playing = asyncio.gather(*map(play, pairs))
        await asyncio.sleep(seconds)
        full = await site.gauges()
        await playing
    slow, busy = quantiles(times, n=100)[98], (full["cpu"] - before["cpu"]) / seconds
    print(f"{matches} matches, {len(times)} moves, no error: {busy:.0%} of a core")
    print(f"  median {median(times) * 1e3:.1f} ms, 99th percentile {slow * 1e3:.0f} ms")
    in_time = report("  99th percentile to the quiet median", slow / quiet_median, 20)
    return report("  KB a socket", (full["kb"] - empty["kb"]) / (2 * matches), 60) and in_time


async def measure(site: Site, given: argparse.Namespace) -> bool:
    parts, met = given.only, True
    if "cpu" in parts:
        met &= await cpu(site, given.rounds, CPU_TARGET[given.form])
    if "latency" in parts or "crowd" in parts:
        in_time, quiet_median = await latency(site, given.rounds)
        met &= in_time
    if "crowd" in parts:
        met &= await crowd(site, given.matches, given.seconds, quiet_median)
    if "spectators" in parts:  # last, since it leaves freed memory for the crowd to hide in
        met &= await spectators(site)
    return met


def on_own_site(part: str, given: argparse.Namespace) -> bool:
    """This process joins the site as a Django process, which it can do only once."""
    with running(given.form if part == "live" else "embedded") as site:
        if part == "club":
            size = club.Club(*(math.ceil(n * given.size) for n in astuple(club.Club())))
            return asyncio.run(club.measure(site, size, given.night, given.rounds))
        if part in ARENA:
            from benchmarks.live import arena  # it imports models

            size, with_pages = given.entrants, part == "arena"
            return asyncio.run(arena.measure(site, size, given.spell, with_pages=with_pages))
        if part == "memory":
            return asyncio.run(memory.measure(site, given.played))
        return asyncio.run(measure(site, given))
