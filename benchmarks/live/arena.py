"""Okiya moves on the one-process server, while a crowded arena starts and is paired."""

import asyncio
import gc
import multiprocessing
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from statistics import median
from threading import BrokenBarrierError

from benchmarks.live import arena_seeding, entrants
from benchmarks.live.client import PATIENCE, Players
from benchmarks.live.club import p95
from benchmarks.live.report import report
from benchmarks.live.site import Site

TIMED_MATCHES, MOVE_EVERY = 50, 5  # seconds, as on a club night
LONGEST_PAIRING = 178  # seconds. After 180, those who were paired first would lose for not moving.
MEDIAN_TARGET, P95_TARGET = 2, 5  # in quiet medians


@dataclass(frozen=True)
class Spell:
    moves: list[float]
    busy: float  # the web process's share of a core
    seconds: float

    def __str__(self) -> str:
        slowest = f"the slowest {max(self.moves) * 1e3:.0f} ms"
        return (
            f"{self.seconds:.0f} s, {len(self.moves)} moves, {slowest}, {self.busy:.0%} of a core"
        )


async def measure(site: Site, size: int, seconds: float, *, with_pages: bool) -> bool:
    """Without pages, the entrants' presence is written straight to the database."""
    arena, sessions = await asyncio.to_thread(arena_seeding.arena, size)
    spells: dict[str, Spell] = {}
    failures: list[str] = []
    # The format is the longest, so that few of these matches end.
    async with site.seated(await site.new_matches(TIMED_MATCHES, "points20")) as timed:
        playing = list(timed)

        async def during(work: Callable[[], Awaitable[object]]) -> Spell:
            return await _time_moves(site, playing, work)

        gc.disable()  # the client's own pauses would pass for the server's
        await during(lambda: asyncio.sleep(min(seconds, MOVE_EVERY)))  # to warm up
        quiet = await during(lambda: asyncio.sleep(seconds))
        if with_pages:
            async with _pages_open(site, arena.get_absolute_url(), sessions, failures):
                spells["Before the start"] = await during(lambda: asyncio.sleep(seconds))
                spells["Pairing"] = await during(lambda: _pair(arena.pk, stand_in=False))
        else:
            spells["Pairing"] = await during(lambda: _pair(arena.pk, stand_in=True))
    paired = await asyncio.to_thread(arena_seeding.progress, arena.pk)

    usual = median(quiet.moves)
    print(f"An arena of {size}, {'with their pages open' if with_pages else 'with no page open'}")
    print(f"  Quiet: {quiet}")
    print(
        f"    95th percentile to the median ({usual * 1e3:.2f} ms): {p95(quiet.moves) / usual:.1f}"
    )
    met = True
    for name, spell in spells.items():
        print(f"  {name}: {spell}")
        for what, figure, target in (
            ("Median", median(spell.moves), MEDIAN_TARGET),
            ("95th percentile", p95(spell.moves), P95_TARGET),
        ):
            what = f"    {what} ({figure * 1e3:.2f} ms) to the quiet median"
            met &= report(what, figure / usual, target)
    if with_pages:
        met &= report("  Entrants' requests that failed", len(failures), 0, digits=0)
        for failure in sorted(set(failures))[:5]:
            print(f"    {failure}")
    print(f"  The last match was made {paired.seconds:.1f} s after the start")
    return report("  Entrants who did not reach a board", paired.missing, 0, digits=0) and met


async def _time_moves(
    site: Site, timed: list[Players], work: Callable[[], Awaitable[object]]
) -> Spell:
    """Each match keeps its own pace, so a stall is met by every move that falls into it."""
    moves: list[float] = []
    over = asyncio.Event()

    async def play(players: Players, pause: float) -> None:
        while players.is_playing:
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), pause)
                return
            try:
                moves.append(await players.move())
            except TimeoutError:  # it took at least this long, and its match is left alone
                moves.append(PATIENCE)
                timed.remove(players)
                return
            pause = MOVE_EVERY * site.chance.uniform(0.5, 1.5)

    before, began = await site.gauges(), time.monotonic()
    async with asyncio.TaskGroup() as group:
        for number, players in enumerate(timed):
            group.create_task(play(players, MOVE_EVERY * number / len(timed)))
        await work()
        over.set()
    cpu, seconds = (await site.gauges())["cpu"] - before["cpu"], time.monotonic() - began
    return Spell(moves, cpu / seconds, seconds)


async def _pair(arena_id: int, *, stand_in: bool) -> None:
    """Have the sweep start the arena, and wait until everyone is at a board."""
    await asyncio.to_thread(arena_seeding.make_due, arena_id, all_present=stand_in)
    give_up = time.monotonic() + LONGEST_PAIRING
    while time.monotonic() < give_up:
        await asyncio.sleep(0.5)
        if stand_in:
            await asyncio.to_thread(arena_seeding.bring_to_boards, arena_id)
        if not (await asyncio.to_thread(arena_seeding.progress, arena_id)).missing:
            return


@asynccontextmanager
async def _pages_open(
    site: Site, path: str, sessions: list[str], failures: list[str]
) -> AsyncIterator[None]:
    """The entrants have a process to themselves, so that their work delays no timed move."""
    context, loop = multiprocessing.get_context("spawn"), asyncio.get_running_loop()
    with context.Manager() as manager, ProcessPoolExecutor(1, context) as process:
        ready, over = manager.Barrier(2), manager.Event()
        pages = loop.run_in_executor(
            process, entrants.attend, site.url, path, sessions, ready, over
        )
        try:
            with suppress(BrokenBarrierError):  # the client has failed, and says why below
                await asyncio.to_thread(ready.wait)
            if ready.broken:
                await pages
            yield
        finally:
            over.set()
            failures += await pages
