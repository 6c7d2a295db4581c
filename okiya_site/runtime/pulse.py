"""Each web process writes the heartbeat, for as long as it could take a move.

So a beat goes the way of a move: from the event loop, through the queue of the threads that play
moves, into the database. Whatever would hold up a move holds up the beat, which stops the clocks.
"""

import asyncio
import logging
import os
import sys
from contextlib import ExitStack
from datetime import datetime

from django.utils import timezone

from games.matches import outages
from okiya_site.common import availability, threads
from okiya_site.logs import one_line
from okiya_site.postgresql import time_outs

logger = logging.getLogger(__name__)
SECONDS = outages.INTERVAL.total_seconds()
SPARE_DESCRIPTORS = 8  # a request needs one for its socket, and several for the database


class Pulse:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._beaten_at: datetime | None = None
        self._failing = False

    @property
    def is_missing(self) -> bool:
        """Whether this is a web process whose last beat failed, or that has yet to beat."""
        return bool(self._task) and (self._failing or not self._beaten_at)

    def start(self) -> None:
        """Once Daphne's loop runs."""
        # Not imported, which would install a reactor where no server has.
        if reactor := sys.modules.get("twisted.internet.reactor"):
            reactor.callLater(0, self._begin)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _begin(self) -> None:
        time_outs.enforce()
        availability.resume()
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            try:
                await self._watch(asyncio.create_task(threads.even_if_paused(self._beat)))
            except Exception as error:
                self._fail(one_line(error))
                if isinstance(error, OSError) and await self._another_process_beats():
                    availability.resume()  # the clocks are running, so our sockets must play on
                else:
                    availability.pause(refusing=True)
            else:
                if self._failing:
                    logger.info("Play goes on")
                self._failing = False
                availability.resume()
            await asyncio.sleep(SECONDS)

    async def _watch(self, beat: asyncio.Task[None]) -> None:
        """Wait for a beat, and say so if that takes long enough to be an outage."""
        # In steps, so that a loop which has just thawed does not take its own delay for the beat's.
        for _ in range(outages.OUTAGE // outages.INTERVAL - 1):
            await asyncio.wait([beat], timeout=SECONDS)
        if not beat.done():
            self._fail("the heartbeat is waiting for the database, or behind other work")
            availability.pause(refusing=False)
        await beat

    def _beat(self) -> None:
        with ExitStack() as descriptors:
            for _ in range(SPARE_DESCRIPTORS):
                descriptors.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        # A restart or a pause that is too short to count as an outage has still cost players time.
        resuming = not self._beaten_at or availability.paused_since()
        outage = outages.INTERVAL * 1.5 if resuming else outages.OUTAGE
        outages.beat(outage, padded=availability.is_refusing())
        self._beaten_at = timezone.now()

    async def _another_process_beats(self) -> bool:
        try:
            last = await threads.even_if_paused(outages.last)
        except Exception:
            return False
        is_ours = last and self._beaten_at and last <= self._beaten_at
        return bool(last) and not is_ours and not outages.is_out_of_step(last, timezone.now())

    def _fail(self, reason: str) -> None:
        if not self._failing:
            logger.warning("Play is paused: %s", reason)
        self._failing = True


pulse = Pulse()
