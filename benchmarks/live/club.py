"""The club night: a mixed load on the one-process server, beside the same server when quiet."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean, median, quantiles
from threading import BrokenBarrierError

from benchmarks.live import night, quiet
from benchmarks.live.client import Players
from benchmarks.live.night import Kind, Lobby, Party, Samples
from benchmarks.live.report import report
from benchmarks.live.site import Seated, Site
from games.rules.okiya.kernel import Kernel

CLICK_EVERY = 0.15  # seconds, which is as fast as a socket may go on sending
SETTLE = 1  # seconds, in which the lobby has sent whatever it had gathered


@dataclass(frozen=True)
class Club:
    okiya: int = 50
    iki: int = 10
    against_iki_bots: int = 5
    against_okiya_bots: int = 5
    viewers: int = 100


def p95(samples: list[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1] if len(samples) > 1 else samples[0]


async def measure(site: Site, club: Club, seconds: float, rounds: int) -> bool:
    """First the quiet figures, one at a time, and then the night itself."""
    # The bots start to load their compiled solver now, and have it long before they are timed.
    await asyncio.to_thread(Kernel().wait)
    await _quiet_replies(site, club, rounds)
    move_cpu, echo_cpu = await quiet.cpu(site, rounds, min(club.okiya, quiet.AT_ONCE))
    move_time, _echo_time = await quiet.latency(site, rounds)
    iki = await site.new_iki_matches(club.iki)
    click_cpu = await _click_cpu(site, iki, clicks=rounds * 3)
    replies = await _quiet_replies(site, club, rounds)
    viewers = await site.new_members(club.viewers)
    renders, fetches = await _lobby_change(site, viewers, changes=rounds)

    timed = [Party(Kind.OKIYA, *each) for each in await site.new_matches_under_way(club.okiya)]
    with_bots = await site.new_bot_matches(club.against_okiya_bots)
    timed += [Party(Kind.OKIYA_BOT, *each) for each in with_bots]
    others = [Party(Kind.IKI, *each) for each in iki]
    with_bots = await site.new_iki_matches(club.against_iki_bots, bots=3)
    others += [Party(Kind.IKI_BOTS, *each) for each in with_bots]
    okiya, rest, busy = await _night(site, timed, others, viewers, seconds)

    moves, bots, clicks = okiya["Okiya"], okiya["Okiya bot"], rest["IKI"]
    if not (moves and bots and clicks and rest["page loads"]):
        raise SystemExit("The night was too short for everyone to play: raise --night.")
    rematches = len(okiya["rematches"] + rest["rematches"])
    print(f"A club night of {seconds:g} s, with no error: {busy:.0%} of a core")
    print(
        f"  {len(moves)} Okiya moves, {len(bots)} Okiya bots' replies, {len(clicks)} IKI clicks, "
        f"{len(rest['IKI bots'])} waits for IKI's bots, {rematches} rematches, "
        f"{len(rest['lobby changes'])} lobby changes"
    )
    print(
        f"  medians: an Okiya move {_ms(median(moves))}, an IKI click {_ms(median(clicks))}, "
        f"a page {_ms(median(rest['page loads']))}"
    )
    print(f"  the timing client's own delay, 95th percentile: {_ms(p95(okiya['own delays']))}")
    rows = [
        (
            f"An Okiya move, 95th percentile ({_ms(p95(moves))}) "
            f"to the quiet median ({_ms(move_time)})",
            p95(moves) / move_time,
            5,
        ),
        (
            f"An Okiya bot's reply, 95th percentile ({_ms(p95(bots))}) "
            f"to the quiet one ({_ms(p95(replies))})",
            p95(bots) / p95(replies),
            2,
        ),
        (
            f"CPU, an IKI click ({_ms(click_cpu)}) to an Okiya move ({_ms(move_cpu)})",
            click_cpu / move_cpu,
            4,
        ),
        ("kB on the wire to each viewer of an IKI click", mean(rest["IKI bytes"]) / 1000, 10),
        (
            f"CPU, an Okiya move ({_ms(move_cpu)}) to an echo ({_ms(echo_cpu)})",
            move_cpu / echo_cpu,
            12,
        ),
        ("kB on the wire to each viewer of an Okiya move", mean(okiya["Okiya bytes"]) / 1000, 2),
        (f"Renders of a lobby change, with {fetches:.2f} fetches a viewer", renders, 1),
    ]
    met = [report(f"  {what}", figure, target) for what, figure, target in rows]
    return all(met)


def _ms(seconds: float) -> str:
    return f"{seconds * 1e3:.2f} ms"


async def _quiet_replies(site: Site, club: Club, rounds: int) -> list[float]:
    """One move in flight, against the same bots as in the night."""
    replies: list[float] = []
    for _ in range(rounds):
        async with site.seated(await site.new_bot_matches(club.against_okiya_bots)) as matches:
            for person in matches:
                while person.is_playing:
                    await asyncio.sleep(0.01)
                    if reply := await person.move_against_bots():
                        replies.append(reply)
        await site.settle()
    return replies


async def _click_cpu(site: Site, matches: list[Seated], clicks: int) -> float:
    async def click(players: Players, times: int) -> int:
        for done in range(times):
            if not players.is_playing:
                return done
            await asyncio.gather(players.move(), asyncio.sleep(CLICK_EVERY))
        return times

    async with site.seated(matches) as seated:
        await asyncio.gather(*(click(players, 2) for players in seated))  # to warm up
        before = await site.gauges()
        played = sum(await asyncio.gather(*(click(players, clicks) for players in seated)))
        return float((await site.gauges())["cpu"] - before["cpu"]) / played


async def _lobby_change(site: Site, viewers: list[str], changes: int) -> tuple[float, float]:
    """How often a change has the lobby rendered, and how many fetches it draws from a viewer.

    The renders are a median, since the lobby is also read afresh every few seconds.
    """
    lobby, renders = Lobby(site.url, viewers, site.chance), []
    await lobby.open()
    await asyncio.sleep(SETTLE)
    asked = sum(browser.requests for browser in lobby.browsers)
    for _ in range(changes):
        before = await site.gauges()
        await lobby.change_for_all()
        renders.append((await site.gauges())["lobby renders"] - before["lobby renders"])
    await asyncio.sleep(SETTLE)
    fetches = sum(browser.requests for browser in lobby.browsers) - asked - changes
    await lobby.close()
    return median(renders), fetches / changes / len(viewers)


async def _night(
    site: Site, timed: list[Party], others: list[Party], viewers: list[str], seconds: float
) -> tuple[Samples, Samples, float]:
    """The timed matches have a process to themselves, so that no other client's work delays them.

    Returns their samples, the others', and the share of a core that the web process used.
    """
    context, loop = multiprocessing.get_context("spawn"), asyncio.get_running_loop()
    with context.Manager() as manager, ProcessPoolExecutor(2, context) as processes:
        ready = manager.Barrier(3)
        clients = asyncio.gather(
            loop.run_in_executor(processes, night.attend, site.url, timed, [], ready, seconds),
            loop.run_in_executor(
                processes, night.attend, site.url, others, viewers, ready, seconds
            ),
            return_exceptions=True,
        )
        with suppress(BrokenBarrierError):  # a client has failed, and says why below
            await asyncio.to_thread(ready.wait)
        before = await site.gauges()
        await asyncio.wait([clients], timeout=seconds)
        busy = ((await site.gauges())["cpu"] - before["cpu"]) / seconds
        okiya, rest = await clients
    if isinstance(okiya, BaseException) or isinstance(rest, BaseException):
        failures = [each for each in (okiya, rest) if isinstance(each, BaseException)]
        raise BaseExceptionGroup("A client failed", failures)
    return okiya, rest, busy
