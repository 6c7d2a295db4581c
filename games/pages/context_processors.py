from django.http import HttpRequest

from games.pages.inbox import Inbox


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    return {"inbox": Inbox(request)}
