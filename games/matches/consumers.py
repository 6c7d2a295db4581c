import time
from datetime import timedelta

from django.urls import reverse

from accounts import notices
from accounts.consumers import NOT_FOUND, Message, PageConsumer
from games.matches import actions, door, frames, timekeeping
from games.matches.models import Match
from games.matches.refusals import Refusal
from relay.threads import in_thread


class MatchConsumer(PageConsumer):
    """The socket of a match page, for players and spectators alike."""

    viewpoint: frames.Viewpoint | None = None
    sent_revision = -1
    lag = timedelta()
    _probed_at: float | None = None

    @property
    def match_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["match_id"])

    def page_groups(self) -> list[str]:
        return [door.group(self.match_id)]

    async def connect(self) -> None:
        await self.accept()
        # The group is joined already, so nothing can slip between this read and the next broadcast.
        match = await in_thread(Match.objects.with_seats().filter(pk=self.match_id).first)
        if not match:
            await self.close(NOT_FOUND)
            return
        player_id = self.user_id if match.seat_of(self.user_id) else None
        self.viewpoint = frames.Viewpoint.shared(match.pk, player_id)
        await self.show(match.revision)

    async def on_act(self, message: Message) -> None:
        if not self.viewpoint or not await self.still_signed_in():
            return
        try:
            match = await in_thread(actions.perform, self.match_id, self.user_id, message, self.lag)
        except Refusal as refusal:
            await self.send_json({"type": "refused", "reason": str(refusal)})
            await self.catch_up()
        else:
            await self.show(match.revision)

    async def on_ping(self, message: Message) -> None:
        await super().on_ping(message)
        await self.catch_up()  # broadcasts can be lost
        # Last, so that the answer does not wait behind our own work and pass for lag.
        self._probed_at = time.monotonic()
        await self.send_json({"type": "probe"})

    async def on_echo(self, message: Message) -> None:
        """The page answers each probe at once, which times a round trip on our own clock."""
        if self._probed_at is not None:
            self.lag = timedelta(seconds=time.monotonic() - self._probed_at)
            self._probed_at = None

    async def on_seen(self, message: Message) -> None:
        """The board is on screen, and not in a hidden tab."""
        await in_thread(notices.see_page, self.user_id, reverse("match", args=[self.match_id]))

    async def match_changed(self, event: Message) -> None:
        await self.show(event["revision"])

    async def catch_up(self) -> None:
        if self.viewpoint:
            await self.show(await in_thread(timekeeping.attend, self.match_id, self.user_id))

    async def show(self, revision: int) -> None:
        if self.viewpoint and revision > self.sent_revision:
            frame = await self.viewpoint.frame(at_least=revision)
            self.sent_revision = frame["revision"]
            await self.send_json(frame)
