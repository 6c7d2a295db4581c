"""Calls that wait go round the site's middleware, which would keep a thread for each of them."""

from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response


class Waits(ASGIHandler):
    """Serves the waits itself, and passes every other request on to `pages`."""

    def __init__(self, pages: ASGIHandler) -> None:
        super().__init__()
        self._pages = pages

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        self._middleware_chain = convert_exception_to_response(self._get_response_async)  # type: ignore[attr-defined]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith("/api/") and scope["path"].endswith("/wait"):
            await self.handle(scope, receive, send)  # Django's `__call__` also keeps a thread
        else:
            await self._pages(scope, receive, send)
