"""How pages are served."""

import asyncio
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class Pages(ASGIHandler):
    """It runs a request's middleware and view in one trip to the request's thread.

    Django would go back and forth between that thread and the event loop, where moves wait, for
    each middleware that can be asynchronous.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """A post runs to its end, even if the browser has gone, as it has after a double click.

        Django would stop waiting for it. The view would act all the same, but the request would
        end, and give up its thread and its database connection, before the view had.
        """
        has_body = False

        async def receive_body() -> Any:
            nonlocal has_body
            if has_body:
                await asyncio.Future()  # until Django has answered, and cancels this
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await super().handle(scope, receive_body if scope["method"] == "POST" else receive, send)
