"""Measure live play: `scripts/bench`. Exits with status 1 if a target is missed. For Linux."""

import argparse
import asyncio
import gc
import resource
import sys
from statistics import median, quantiles

from benchmarks.live.client import Page, Pair, open_socket, round_trip
from benchmarks.live.site import Site, running

AT_ONCE, MOVE_EVERY, SPECTATORS = 20, 10, 200
CPU_TARGET = {"embedded": 10, "scaled": 12}


def report(what: str, figure: float, at_most: float) -> bool:
    print(f"{what}: {figure:.1f} (target {at_most}{'' if figure <= at_most else ', MISSED'})")
    return figure <= at_most


async def cpu(site: Site, rounds: int, target: int) -> bool:
    """Rounds of whole matches and of echoes take turns. The first of each only warms up."""
    echoes = [await open_socket(site.url, "/ws/echo/") for _ in range(AT_ONCE)]

    async def echo_often(index: int) -> None:
        for _ in range(100):
            await round_trip(echoes[index])

    moves, trips = [], []
    for _ in range(rounds + 1):
        async with site.seated(await site.new_matches(AT_ONCE, "single")) as pairs:
            before = await site.gauges()
            played = sum(await asyncio.gather(*(pair.play_out() for pair in pairs)))
            moves.append(((await site.gauges())["cpu"] - before["cpu"]) / played)
        await site.settle()
        before = await site.gauges()
        await asyncio.gather(*map(echo_often, range(AT_ONCE)))
        trips.append(((await site.gauges())["cpu"] - before["cpu"]) / (100 * AT_ONCE))
    move, echo = sum(moves[1:]) / rounds, sum(trips[1:]) / rounds
    return report(
        f"CPU, a move ({move * 1e3:.2f} ms) to an echo ({echo * 1e3:.2f} ms)", move / echo, target
    )


async def latency(site: Site, rounds: int) -> tuple[bool, float]:
    """One move in flight, then one echo. Also returns a move's median."""
    socket, moves, trips = await open_socket(site.url, "/ws/echo/"), [], []
    async with site.seated(await site.new_matches(rounds * 5, "single")) as pairs:
        for pair in pairs:
            while pair.is_playing:
                await asyncio.sleep(0.01)  # so that neither waits behind the other's tail
                moves.append(await pair.move())
                await asyncio.sleep(0.01)
                trips.append(await round_trip(socket))
    await site.settle()
    move, echo = median(moves), median(trips)
    what = f"Median time, a move ({move * 1e3:.2f} ms) to an echo ({echo * 1e3:.2f} ms)"
    return report(what, move / echo, 8), move


async def spectators(site: Site) -> bool:
    matches, moves = await site.new_matches(1, "single"), 6
    async with site.seated(matches) as (pair,):
        pages = [
            await Page.open(site.url, matches[0][0], "", site.chance) for _ in range(SPECTATORS)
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

    async def play(pair: Pair) -> None:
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
    parts, met = given.only or ["cpu", "latency", "spectators", "crowd"], True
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--form", choices=list(CPU_TARGET), default="embedded")
    parser.add_argument(
        "--only", action="append", choices=["cpu", "latency", "spectators", "crowd"]
    )
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--matches", type=int, default=1000, help="in the crowd")
    parser.add_argument("--seconds", type=int, default=60, help="that the crowd plays for")
    given = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with running(given.form) as site:
        return 0 if asyncio.run(measure(site, given)) else 1


if __name__ == "__main__":
    sys.exit(main())
