"""An Okiya move beside a stock echo, on a server that does nothing else."""

import asyncio
from statistics import median

from benchmarks.live.client import open_socket, round_trip
from benchmarks.live.site import Site

AT_ONCE = 20


async def cpu(site: Site, rounds: int, at_once: int = AT_ONCE) -> tuple[float, float]:
    """The web process's seconds for a move, and for an echo.

    Rounds of whole matches and of echoes take turns. The first of each only warms up.
    """
    echoes = [await open_socket(site.url, "/ws/echo/") for _ in range(at_once)]

    async def echo_often(index: int) -> None:
        for _ in range(100):
            await round_trip(echoes[index])

    moves, trips = [], []
    for _ in range(rounds + 1):
        async with site.seated(await site.new_matches(at_once)) as pairs:
            before = await site.gauges()
            played = sum(await asyncio.gather(*(pair.play_out() for pair in pairs)))
            moves.append(((await site.gauges())["cpu"] - before["cpu"]) / played)
        await site.settle()
        before = await site.gauges()
        await asyncio.gather(*map(echo_often, range(at_once)))
        trips.append(((await site.gauges())["cpu"] - before["cpu"]) / (100 * at_once))
    for socket in echoes:
        await socket.close()
    return sum(moves[1:]) / rounds, sum(trips[1:]) / rounds


async def latency(site: Site, rounds: int) -> tuple[float, float]:
    """The median seconds of a move and of an echo, with one in flight and then the other."""
    socket, moves, trips = await open_socket(site.url, "/ws/echo/"), [], []
    async with site.seated(await site.new_matches(rounds * 5)) as pairs:
        for pair in pairs:
            while pair.is_playing:
                await asyncio.sleep(0.01)  # so that neither waits behind the other's tail
                moves.append(await pair.move())
                await asyncio.sleep(0.01)
                trips.append(await round_trip(socket))
    await socket.close()
    await site.settle()
    return median(moves), median(trips)
