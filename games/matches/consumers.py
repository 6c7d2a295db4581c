"""The socket of a match page, `/ws/matches/ID/`, for players and spectators alike.

A move goes down this file: `MatchConsumer.on_act`, `Room.act`, and `perform`, which calls
the services. The room then has rendering.py draw the changed match, and sends it to every page.

Each message is a JSON object with a `type`. The page sends these:

    act      A move or another action, in the fields that `perform` reads.
    ping     It is answered with a `pong`, and checks that the page has missed no change.
    echo     The answer to a `probe`.
    seen     The board is on screen, so the notice of this turn need not be mailed.

The server sends these, as well as the nudges that any page gets:

    frame    The match at its `revision` as this viewer sees it, in `html`. One is sent on
             connecting, and one after each change.
    refused  The `reason` why an `act` changed nothing.
    failed   The database could not be used for this `request`.
    pong     The server's time, `now`, and `pausedSince` while play is paused.
    probe    The start of a round trip, which the server times to refund lag.

A page may add `?language=CODE` to the address, and `frames=parts` to be sent only what has changed.
A frame then has `parts` instead of `html`, which are joined to make it. Each is either text, or the
number of a part of this socket's previous frame, whose revision is in `since`. A socket's first
frame is all text, so a page that loses track has only to connect again.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any, Self
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.layers import get_channel_layer
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.consumers import PageConsumer
from accounts.notifications import notices
from accounts.sessions import SignedOut
from games.matches import chat, deadlines, rendering, services, storage
from games.matches.models import Match
from games.matches.rendering import Digest, Frame, Viewpoint
from okiya_site.common import availability
from okiya_site.common.batches import Batch
from okiya_site.common.consumers import NOT_FOUND, SIGNED_OUT, UNAVAILABLE, Message
from okiya_site.common.refusals import Invalid, Refusal
from okiya_site.common.threads import in_thread

logger = logging.getLogger(__name__)
PROBE_SECONDS = 10


class MatchConsumer(PageConsumer):
    """One page's socket."""

    viewpoint: Viewpoint  # known once it has entered its room
    lag = timedelta()
    _last_sent: Digest | None = None
    _probed_at = -math.inf
    _awaits_echo = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.room = Room.of(scope["url_route"]["kwargs"]["match_id"])
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self.room.leave(self)

    def fingerprints(self, user_id: int) -> dict[str, str]:
        of_chat = chat.fingerprint(self.room.match_id, user_id)
        return super().fingerprints(user_id) | {"chat": of_chat}

    async def connect(self) -> None:
        await self.accept()
        try:
            await self.room.enter(self)
        except Match.DoesNotExist:
            await self.close(NOT_FOUND)

    async def on_act(self, message: Message) -> None:
        try:
            await self.room.act(self, message)
        except SignedOut:
            await self.close(SIGNED_OUT)
        except Match.DoesNotExist:
            await self.close(NOT_FOUND)
        except Refusal as refusal:
            await self.send_json({"type": "refused", "reason": str(refusal)})
            await check_pings({(self.room, self.user_id)})

    async def on_ping(self, message: Message) -> None:
        await super().on_ping(message)
        pings.add((self.room, self.user_id))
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

    async def show(self, frame: Frame) -> None:
        if self.query.get("frames") == "parts":
            text = frame.json_since(self._last_sent)
            self._last_sent = frame.digest
        else:
            text = frame.whole_json
        await self.send(text)


class Room:
    """The pages on which this process is showing a match. It lives as long as their sockets do.

    A change is rendered once for each viewpoint that is here, however many pages share it. The
    lock keeps the frames in order, and keeps pages from entering while one is being rendered.
    """

    _open: WeakValueDictionary[int, Self] = WeakValueDictionary()

    def __init__(self, match_id: int) -> None:
        self.match_id, self.revision = match_id, -1
        self._pages: set[MatchConsumer] = set()
        # Kept for the next spectator to arrive. Players arrive too seldom to be worth the memory.
        self._for_spectators: dict[Viewpoint, Frame] = {}
        self._lock = asyncio.Lock()
        self._sockets: set[MatchConsumer] = set()  # the pages, and those that are still entering
        self._layer: Any = get_channel_layer()
        self._channel = f"room.{uuid4().hex}"
        self._listener: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, match_id: int) -> Self:
        return cls._open.setdefault(match_id, cls(match_id))

    async def act(self, page: MatchConsumer, fields: Message) -> None:
        """Make a change and show it, in one trip to a thread and with no second reading."""
        async with self._lock:
            await self._show(await in_thread(self._act, page, fields, self._viewpoints()))

    def _act(self, page: MatchConsumer, fields: Message, viewpoints: set[Viewpoint]) -> list[Frame]:
        if not page.session.holds():
            raise SignedOut
        with translation.override(page.language):
            match = perform(self.match_id, page.user_id, fields, page.lag)
        return rendering.frames(match, viewpoints)

    async def _show(self, frames: list[Frame]) -> None:
        """Send each page the frame for its viewpoint, unless the frames hold nothing new."""
        if not frames or frames[0].revision <= self.revision:
            return
        self.revision = frames[0].revision
        by_viewpoint = {frame.viewpoint: frame for frame in frames}
        self._for_spectators = {v: frame for v, frame in by_viewpoint.items() if not v.player_id}
        for page in list(self._pages):
            await page.show(by_viewpoint[page.viewpoint])

    async def _listen(self) -> None:
        """Hear each broadcast of a change once, on behalf of all the room's pages."""
        while True:
            event = await self._layer.receive(self._channel)
            try:
                await self.catch_up(event["revision"])
            except Exception as error:
                if not isinstance(error, availability.DATABASE_FAILURES):
                    logger.exception("Cannot show match %d", self.match_id)
                for page in list(self._pages):  # each connects again, and so misses nothing
                    await page.close(UNAVAILABLE)

    async def catch_up(self, revision: int) -> None:
        """Show a change that was made elsewhere: by a bot, a sweep, a form or another process."""
        if revision > self.revision:
            async with self._lock:
                if revision > self.revision:
                    await self._show(await in_thread(self._read, self._viewpoints()))

    def _read(self, viewpoints: set[Viewpoint]) -> list[Frame]:
        return rendering.frames(storage.settled(self.match_id), viewpoints)

    async def enter(self, page: MatchConsumer) -> None:
        """Send a new page its first frame, and the others theirs if they have missed a change."""
        self._sockets.add(page)
        self._listener = self._listener or asyncio.create_task(self._listen())
        # The group is joined first, so that no change can slip between the reading and the joining.
        await self._layer.group_add(services.group(self.match_id), self._channel)
        # Read outside the lock, so that a crowd of spectators who arrive together holds up no move.
        match = await in_thread(storage.settled, self.match_id)
        player_id = page.user_id if match.seat_of(page.user_id) else None
        page.viewpoint = viewpoint = Viewpoint(player_id, page.language)
        async with self._lock:
            if match.revision > self.revision:
                frames = await in_thread(rendering.frames, match, self._viewpoints() | {viewpoint})
                self._pages.add(page)
                await self._show(frames)
                return
            if not (frame := self._for_spectators.get(viewpoint)):
                if match.revision < self.revision:
                    match = await in_thread(storage.settled, self.match_id)
                frame = await in_thread(rendering.frame, match, viewpoint)
            if not player_id:
                self._for_spectators[viewpoint] = frame
            self._pages.add(page)
            await page.show(frame)

    async def leave(self, page: MatchConsumer) -> None:
        self._pages.discard(page)
        self._sockets.discard(page)
        if self._listener and not self._sockets:
            self._listener.cancel()
            self._listener = None
            await self._layer.group_discard(services.group(self.match_id), self._channel)

    def _viewpoints(self) -> set[Viewpoint]:
        return {page.viewpoint for page in self._pages}


MAX_MOVE_LENGTH = 200
# A button says which way it sets a switch, so that pressing it twice does no more than once.
# `repeat_orders` and `order`, which switch either way, remain for older pages and programs.
RANKINGS = {"rank": True, "unrank": False, "order": None}
PLANS = {"ask_me": True, "clear_plan": False}  # whether the player is then to be asked
ACTIONS: dict[str, Callable[..., Match]] = {
    "resign": services.resign,
    "claim_win": services.claim_win,
    "repeat_orders": services.repeat_orders,
    "keep_orders": partial(services.repeat_orders, repeats=True),
    "use_orders_once": partial(services.repeat_orders, repeats=False),
    "take_back": services.take_back,
    "abort": services.back_out,
    "stop_waiting": services.stop_waiting,
    "offer_draw": services.offer_draw,
    "accept_draw": partial(services.offer_draw, only_accept=True),
    "decline_draw": services.decline_draw,
}


def perform(
    match_id: int, player_id: int | None, fields: Mapping[str, object], lag: timedelta = timedelta()
) -> Match:
    """Do what a match page asks, in the same fields by socket or by form, or raise a `Refusal`.

    `fields` holds `action`, `move` or one of `RANKINGS` or `PLANS`, and the `version` that was
    shown. They come straight from the page, so any of them may be missing or of any type.
    """
    text = str(fields.get("version"))
    version = int(text) if len(text) < 10 and text.isdecimal() else None
    if fields.get("action") == "take_back":
        return services.take_back(match_id=match_id, player_id=player_id, version=version)
    if action := ACTIONS.get(str(fields.get("action"))):
        return action(match_id=match_id, player_id=player_id)
    if name := next((name for name in RANKINGS if name in fields), None):
        return services.rank_order(
            match_id=match_id,
            player_id=player_id,
            move=str(fields[name]),
            ranked=RANKINGS[name],
            version=None if name == "order" else version,
        )
    if name := next((name for name in PLANS if name in fields), None):
        return services.set_plan(
            match_id=match_id,
            player_id=player_id,
            version=version,
            name=str(fields[name]),
            asks=PLANS[name],
        )
    move = fields.get("move")
    is_text = isinstance(move, str) and len(move) <= MAX_MOVE_LENGTH and move.isprintable()
    if not is_text or version is None:
        raise Invalid(_("That is not a move."))
    return services.play(
        match_id=match_id, player_id=player_id, version=version, move=str(move), lag=lag
    )


async def check_pings(present: set[tuple[Room, int | None]]) -> None:
    """Note who has a match open, and make up for any broadcast that was lost."""
    visits = [(room.match_id, user_id) for room, user_id in present]
    revisions = await in_thread(deadlines.attend_all, visits)
    behind = {room for room, _ in present if revisions.get(room.match_id, -1) > room.revision}
    await asyncio.gather(*(room.catch_up(revisions[room.match_id]) for room in behind))


pings = Batch(check_pings, seconds=0.2)
