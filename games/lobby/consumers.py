from accounts.consumers import PageConsumer
from games.lobby import broadcasts, pairing
from okiya_site.common.consumers import NOT_UNDERSTOOD, Message
from okiya_site.common.threads import in_thread


class LobbyConsumer(PageConsumer):
    """The socket of a page that lists open challenges, or waits to be paired."""

    search_id: int | None = None

    def page_groups(self) -> list[str]:
        return [broadcasts.GROUP]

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
