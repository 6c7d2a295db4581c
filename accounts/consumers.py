"""The socket that a page holds: its heartbeat, who is on it, and news for them."""

import json
import logging
import math
import time
from collections import deque
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.utils import timezone

from accounts import social
from accounts.notifications import nudges
from accounts.sessions import SocketSession
from okiya_site.common import after_commit, availability
from okiya_site.common.batches import Batch
from okiya_site.common.threads import in_thread

logger = logging.getLogger(__name__)
Message = dict[str, Any]

MAX_MESSAGE_BYTES = 1024
MAX_MESSAGES, IN_SECONDS = 40, 5
RECHECK_SECONDS = 20

# Close codes.
NOT_UNDERSTOOD = 4400
SIGNED_OUT = 4401
NOT_FOUND = 4404
TOO_BIG = 4413
TOO_FAST = 4429
UNAVAILABLE = 4503


def pong() -> Message:
    """The server's time, and while play is paused the time at which the clocks stand."""
    message: Message = {"type": "pong", "now": timezone.now().timestamp() * 1000}
    if since := availability.paused_since():
        message["pausedSince"] = since.timestamp() * 1000
    return message


async def mark_present(pages: set["PageConsumer"]) -> None:
    """Sessions are checked too, in case the news of a logout was lost."""

    def signed_out() -> set["PageConsumer"]:
        gone = {page for page in pages if not page.session.holds()}
        social.mark_present(*(page.user_id for page in pages - gone if page.user_id))
        return gone

    for page in await in_thread(signed_out):
        await page.close(SIGNED_OUT)


present = Batch(mark_present, seconds=0.2)


class PageConsumer(AsyncJsonWebsocketConsumer):
    """A message of type `x` from the page is handled by `on_x`."""

    user_id: int | None = None
    _present_at = -math.inf

    async def dispatch(self, message: Message) -> None:
        # Channels would first check database connections, on the one thread that all share.
        try:
            await getattr(self, get_handler_name(message))(message)
        except availability.DATABASE_FAILURES as error:
            # The page connects again, and so makes up for whatever it has missed.
            self._log_failure(error)
            await self.close(UNAVAILABLE)

    async def websocket_connect(self, message: Any) -> None:
        after_commit.use_running_loop()
        self._arrivals: deque[float] = deque(maxlen=MAX_MESSAGES)
        key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        self.session = await in_thread(SocketSession, key)
        self.user_id = self.session.user_id
        self.groups = self.page_groups()
        if self.user_id:
            self.groups.append(nudges.group(self.user_id))
        await super().websocket_connect(message)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unless_closing(message: Any) -> None:
            with suppress(Disconnected):  # Daphne lets this escape
                await send(message)

        try:
            await super().__call__(scope, receive, send_unless_closing)
        except Exception:
            # Channels leaves groups only on a clean disconnect.
            with suppress(Exception):
                for group in self.groups:
                    await self.channel_layer.group_discard(group, self.channel_name)
            raise

    def page_groups(self) -> list[str]:
        return []

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        now = time.monotonic()
        if len(self._arrivals) == MAX_MESSAGES and now - self._arrivals[0] < IN_SECONDS:
            await self.close(TOO_FAST)
            return
        self._arrivals.append(now)
        if len(bytes_data or (text_data or "").encode()) > MAX_MESSAGE_BYTES:
            await self.close(TOO_BIG)
            return
        message = None
        with suppress(ValueError, RecursionError):
            message = json.loads(text_data or "")
        if isinstance(message, dict) and (on := getattr(self, f"on_{message.get('type')}", None)):
            try:
                await on(message)
            except availability.DATABASE_FAILURES as error:
                self._log_failure(error)
                await self.send_json({"type": "failed", "request": message["type"]})
        else:
            await self.close(NOT_UNDERSTOOD)

    async def on_ping(self, message: Message) -> None:
        await self.send_json(pong())
        if self.user_id and time.monotonic() - self._present_at > RECHECK_SECONDS:
            self._present_at = time.monotonic()
            present.add(self)

    async def pass_on(self, event: Message) -> None:
        await self.send_json(event["message"])

    async def recheck_session(self, event: Message) -> None:
        if not await in_thread(self.session.holds):
            await self.close(SIGNED_OUT)

    def _log_failure(self, error: Exception) -> None:
        if not isinstance(error, availability.Paused):  # the heartbeat has logged the reason
            logger.warning("Cannot use the database for %s: %s", self.scope["path"], error)
