import asyncio
import math
import time
from datetime import timedelta
from typing import Any

from django.urls import reverse

from accounts.consumers import NOT_FOUND, SIGNED_OUT, Message, PageConsumer
from accounts.notifications import notices
from accounts.sessions import SignedOut
from games.matches import actions, deadlines, door
from games.matches.models import Match
from games.matches.rooms import Room
from okiya_site.common.batches import Batch
from okiya_site.common.refusals import Refusal
from okiya_site.common.threads import in_thread

PROBE_SECONDS = 10


async def take_roll(present: set[tuple[Room, int | None]]) -> None:
    """Note who has a match open, and make up for any broadcast that was lost."""
    visits = [(room.match_id, user_id) for room, user_id in present]
    revisions = await in_thread(deadlines.attend_all, visits)
    behind = {room for room, _ in present if revisions.get(room.match_id, -1) > room.revision}
    await asyncio.gather(*(room.catch_up(revisions[room.match_id]) for room in behind))


roll = Batch(take_roll, seconds=0.2)


class MatchConsumer(PageConsumer):
    """The socket of a match page, for players and spectators alike."""

    lag = timedelta()
    _probed_at = -math.inf
    _awaits_echo = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.room = Room.of(scope["url_route"]["kwargs"]["match_id"])
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.room.leave(self)

    def page_groups(self) -> list[str]:
        return [door.group(self.room.match_id)]

    async def connect(self) -> None:
        await self.accept()
        try:
            # The group is joined already, so nothing can slip between this and the next broadcast.
            await self.room.enter(self, self.user_id)
        except Match.DoesNotExist:
            await self.close(NOT_FOUND)

    async def on_act(self, message: Message) -> None:
        def act() -> Match:
            if not self.session.holds():
                raise SignedOut
            return actions.perform(self.room.match_id, self.user_id, message, self.lag)

        try:
            await self.room.change(act)
        except SignedOut:
            await self.close(SIGNED_OUT)
        except Match.DoesNotExist:
            await self.close(NOT_FOUND)
        except Refusal as refusal:
            await self.send_json({"type": "refused", "reason": str(refusal)})
            await take_roll({(self.room, self.user_id)})

    async def on_ping(self, message: Message) -> None:
        await super().on_ping(message)
        roll.add((self.room, self.user_id))
        # Last, so that the answer does not wait behind our own work and pass for lag.
        if self.user_id and time.monotonic() - self._probed_at > PROBE_SECONDS:
            self._probed_at, self._awaits_echo = time.monotonic(), True
            await self.send_json({"type": "probe"})

    async def on_echo(self, message: Message) -> None:
        """The page answers each probe at once, which times a round trip on our own clock."""
        if self._awaits_echo:
            self.lag = timedelta(seconds=time.monotonic() - self._probed_at)
            self._awaits_echo = False

    async def on_seen(self, message: Message) -> None:
        """The board is on screen, and not in a hidden tab."""
        await in_thread(notices.see_page, self.user_id, reverse("match", args=[self.room.match_id]))

    async def match_changed(self, event: Message) -> None:
        await self.room.catch_up(event["revision"])
