from accounts.consumers import PageConsumer
from games.lobby import news


class LobbyConsumer(PageConsumer):
    """The socket of a page that lists open challenges."""

    def page_groups(self) -> list[str]:
        return [news.GROUP]
