"""How pages are served."""

import asyncio
from typing import Any

from django.core.handlers.asgi import ASGIHandler


class Pages(ASGIHandler):
    """A post runs to its end, even if the browser has gone.

    Django would cancel it between the view and the middleware. The view's thread would act all the
    same, and neither the session nor the record that the form was sent would be saved. That is
    just what a double click does.
    """

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        has_body = False

        async def receive_body() -> Any:
            nonlocal has_body
            if has_body:
                await asyncio.Future()  # until Django has answered, and cancels this
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await super().handle(scope, receive_body if scope["method"] == "POST" else receive, send)
