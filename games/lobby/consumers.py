"""The socket of a page that shows the lobby's lists, or waits to be paired.

Beside what every page says and hears, there are these messages.

    page    {"type": "watch", "lists": ["challenges", ...]}     the lists that it now shows
    server  {"type": "lists", "lists": {"challenges": [ROW, ...]}}      those that have changed
    server  {"type": "lobby"}       to a page that has never said "watch": it fetches its lists
    page    {"type": "search", "id": 7}     it is still waiting to be paired

A row is its markup, or else its position in that list as it was last sent.
"""

from typing import Any

from accounts.consumers import PageConsumer
from games.lobby import pairing
from games.lobby.rooms import room
from okiya_site.common.consumers import NOT_UNDERSTOOD, Message
from okiya_site.common.threads import in_thread


class LobbyConsumer(PageConsumer):
    search_id: int | None = None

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

    async def on_search(self, message: Message) -> None:
        """The page is still waiting in this search, and says so with each ping."""
        search_id = message.get("id")
        if not isinstance(search_id, int):
            await self.close(NOT_UNDERSTOOD)
        elif self.user_id:
            self.search_id = search_id
            await in_thread(pairing.hold, player_id=self.user_id, search_id=search_id)

    async def disconnect(self, code: int) -> None:
        if self.user_id and self.search_id:
            await in_thread(pairing.release, player_id=self.user_id, search_id=self.search_id)
        await super().disconnect(code)
