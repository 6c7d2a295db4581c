"""The socket that a page holds: who is on it, and news for them."""

import math
import time
from typing import Any

from channels.exceptions import StopConsumer
from django.conf import settings

from accounts import social
from accounts.models import Club
from accounts.notifications import nudges
from accounts.sessions import SocketSession
from okiya_site.common.batches import Batch
from okiya_site.common.consumers import SIGNED_OUT, BaseConsumer, Message
from okiya_site.common.threads import in_thread

RECHECK_SECONDS = 20


async def mark_present(pages: set["PageConsumer"]) -> None:
    """Sessions and fingerprints are checked too, in case a logout's or a nudge's news was lost."""

    def check() -> dict["PageConsumer", dict[str, str]]:
        players = {page: page.user_id for page in pages if page.user_id and page.session.holds()}
        social.mark_present(*players.values())
        return {page: page.fingerprints(user_id) for page, user_id in players.items()}

    fingerprints = await in_thread(check)
    for page in pages:
        if page in fingerprints:
            await page.send_json({"type": "fingerprints", "topics": fingerprints[page]})
        else:
            await page.close(SIGNED_OUT)


async def shut_out(pages: set["PageConsumer"]) -> None:
    """Close the sockets of visitors and guests, if the club has become private.

    It asks the database again and again, since a broadcast can be lost and a socket need not ping.
    """
    if not (pages := {page for page in pages if page.is_open}):
        return
    for page in pages:
        outsiders.add(page)  # first, so that a failure loses none
    if (await in_thread(Club.get)).private:
        for page in pages:
            await page.close(SIGNED_OUT)


present = Batch(mark_present, seconds=0.2)
outsiders = Batch(shut_out, seconds=2)


class PageConsumer(BaseConsumer):
    """A socket that knows who is logged in, and closes when they no longer are.

    In a private club it is for members only.
    """

    user_id: int | None = None
    is_open = True
    _present_at = -math.inf

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.is_open = False

    async def websocket_connect(self, message: Any) -> None:
        key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        self.session = await in_thread(SocketSession, key)
        if not self.session.is_member:
            if (await in_thread(Club.get)).private:
                await self.accept()  # or the page could not read the code, on which it reloads
                await self.close(SIGNED_OUT)
                raise StopConsumer
            outsiders.add(self)
        self.user_id = self.session.user_id
        self.groups = self.page_groups()
        if self.user_id:
            self.groups.append(nudges.group(self.user_id))
        await super().websocket_connect(message)

    def page_groups(self) -> list[str]:
        return []

    def fingerprints(self, user_id: int) -> dict[str, str]:
        """Read the fingerprint of each topic that this page fetches when it is nudged."""
        return nudges.fingerprints(user_id)

    async def on_ping(self, message: Message) -> None:
        await super().on_ping(message)
        if self.user_id and time.monotonic() - self._present_at > RECHECK_SECONDS:
            self._present_at = time.monotonic()
            present.add(self)

    async def recheck_session(self, event: Message) -> None:
        if not await in_thread(self.session.holds):
            await self.close(SIGNED_OUT)
