"""Whether the web process's memory levels off as matches are played."""

import asyncio

from benchmarks.live.report import report
from benchmarks.live.site import Site

AT_ONCE, READINGS = 20, 10
TARGET = 0.5  # kB a match


async def measure(site: Site, matches: int) -> bool:
    """Play whole matches between new players over sockets, and let each be reviewed.

    The growth is that of the second half, since the first fills the caches.
    """
    readings, played = [], 0
    for reading in range(1, READINGS + 1):
        while missing := min(AT_ONCE, matches * reading // READINGS - played):
            async with site.seated(await site.new_matches(missing)) as pairs:
                await asyncio.gather(*(pair.play_out() for pair in pairs))
            played += missing
        await site.settle()
        readings.append((played, (await site.gauges())["kb"]))
        print(f"Resident after {played} matches: {readings[-1][1] / 1024:.1f} MB", flush=True)
    (halfway, kb_then), (_, kb_now) = readings[READINGS // 2 - 1], readings[-1]
    growth = (kb_now - kb_then) / (played - halfway)
    return report("KB that a match leaves, in the second half", growth, TARGET, digits=2)
