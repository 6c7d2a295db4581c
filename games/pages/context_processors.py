from django.http import HttpRequest

from games.pages import app
from games.pages.inbox import Inbox


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    return {"inbox": Inbox(request)}


def installable(request: HttpRequest) -> dict[str, object]:
    """Templates call these only if they use them."""
    return {"release": app.release, "is_secure_context": lambda: app.is_secure_context(request)}
