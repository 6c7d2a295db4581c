"""What other sites may not do to ours."""

from collections.abc import Callable
from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; "
    # Older Safari does not count a page's own socket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        policy = POLICY.format(host=request.get_host())
        response = get_response(request)
        # Django's debug pages are styled inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


class SameOrigin(BaseMiddleware):
    """Refuses a socket that another site's page opens with the player's cookies.

    Channels' own validator goes by ALLOWED_HOSTS, which admits anyone on a home server.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        ours = {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}
        # Browsers always name an origin; programs have no cookies to be tricked out of.
        if b"origin" in headers and headers[b"origin"] not in ours:
            return await WebsocketDenier()(scope, receive, send)
        return await super().__call__(scope, receive, send)


class AtTheRoot(BaseMiddleware):
    """The site is always served at `/`, whatever a request says.

    Daphne takes `root_path` from the request's Daphne-Root-Path header, and Django begins every
    link with it. A stranger could so send the link in a password reset mail to their own host.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        return await super().__call__(scope | {"root_path": ""}, receive, send)
