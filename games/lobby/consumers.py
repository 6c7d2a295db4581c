"""The lobby's socket, and what any page's socket does for a search.

Beside what every page says and hears, there are these messages.

    page    {"type": "search", "active": true}      it shows a search, and has been touched lately
    server  {"type": "roll_call"}       another page has closed, so say "search" again now

These are for a page that shows the lobby's lists.

    page    {"type": "watch", "lists": ["challenges", ...]}     the lists that it now shows
    server  {"type": "lists", "lists": {"challenges": [ROW, ...]}}      those that have changed
    server  {"type": "lobby"}       to a page that has never said "watch": it fetches its lists

A row is its markup, or else its position in that list as it was last sent.
"""

from typing import Any

from accounts.consumers import PageConsumer
from games.lobby import attendance
from games.lobby.rooms import room
from games.matches.consumers import MatchConsumer
from okiya_site.common.consumers import NOT_UNDERSTOOD, Message
from okiya_site.common.threads import in_thread


class SearchingConsumer(PageConsumer):
    """It keeps its player's live searches going. Every page shows them, so every socket is one."""

    _holds_search = False

    async def on_search(self, message: Message) -> None:
        if self.user_id:
            active = message.get("active") is True
            self._holds_search = await in_thread(attendance.hold, self.user_id, active=active)

    async def disconnect(self, code: int) -> None:
        if self.user_id and self._holds_search:
            await in_thread(attendance.release, self.user_id)
        await super().disconnect(code)


class MatchPageConsumer(SearchingConsumer, MatchConsumer):
    """A match's socket, on which its player or a spectator may be waiting for another."""


class LobbyConsumer(SearchingConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            room.leave(self)

    async def connect(self) -> None:
        await self.accept()
        room.enter(self)

    async def on_watch(self, message: Message) -> None:
        lists = message.get("lists")
        if isinstance(lists, list) and all(isinstance(name, str) for name in lists):
            room.watch(self, lists)
        else:
            await self.close(NOT_UNDERSTOOD)
