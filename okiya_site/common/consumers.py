"""What every socket does: it limits and reads a page's messages, and answers its pings."""

import json
import logging
import time
from collections import deque
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_supported_language_variant

from okiya_site.common import after_commit, availability

logger = logging.getLogger(__name__)
Message = dict[str, Any]

MAX_MESSAGE_BYTES = 1024
MAX_MESSAGES, IN_SECONDS = 40, 5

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


class BaseConsumer(AsyncJsonWebsocketConsumer):
    """A message of type `x` from the page is handled by `on_x`.

    A socket passes through no middleware, so no language is active. The page names its own in the
    socket's address, and whatever is rendered for it must be rendered in `self.language`.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unless_closing(message: Any) -> None:
            with suppress(Disconnected):  # Daphne lets this escape
                await send(message)

        after_commit.use_running_loop()
        self._arrivals: deque[float] = deque(maxlen=MAX_MESSAGES)
        self.query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        try:
            self.language = get_supported_language_variant(self.query["language"])
        except LookupError:
            self.language = settings.LANGUAGE_CODE
        try:
            await super().__call__(scope, receive, send_unless_closing)
        except Exception:
            # Channels leaves groups only on a clean disconnect.
            with suppress(Exception):
                for group in self.groups:
                    await self.channel_layer.group_discard(group, self.channel_name)
            raise

    async def dispatch(self, message: Message) -> None:
        # Channels would first check database connections, on the one thread that all share.
        try:
            await getattr(self, get_handler_name(message))(message)
        except availability.DATABASE_FAILURES as error:
            # The page connects again, and so makes up for whatever it has missed.
            self._log_failure(error)
            await self.close(UNAVAILABLE)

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

    async def pass_on(self, event: Message) -> None:
        await self.send_json(event["message"])

    def _log_failure(self, error: Exception) -> None:
        if not isinstance(error, availability.Paused):  # the heartbeat has logged the reason
            logger.warning("Cannot use the database for %s: %s", self.scope["path"], error)
