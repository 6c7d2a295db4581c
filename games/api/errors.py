"""Every error is JSON, with an English sentence as its `detail`."""

import logging
from collections.abc import Callable
from functools import wraps
from inspect import iscoroutinefunction
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError
from pydantic import BaseModel

from okiya_site.common import availability
from okiya_site.common.refusals import NotYours, Refusal, TooFast, TooLate

logger = logging.getLogger(__name__)
View = Callable[..., Any]


class Error(BaseModel):
    detail: str


def or_error(reply: Any, status: int = 200) -> dict[Any, Any]:
    """What a call may answer, for the OpenAPI document."""
    return {status: reply, (401, 403, 404, 409, 422, 429, 503): Error}


def answer(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case AuthenticationError():
            detail = "Send a valid token, as “Authorization: Bearer TOKEN”."
            return _reply(401, detail, {"WWW-Authenticate": "Bearer"})
        case NotYours():
            return _reply(403, str(error))
        case Http404() | ObjectDoesNotExist():
            return _reply(404, "There is no such thing here.")
        case TooLate():
            return _reply(409, str(error))
        case Throttled():
            return _reply(429, "You are calling too fast.", {"Retry-After": str(error.wait)})
        case TooFast():
            return _reply(429, str(error), {"Retry-After": "60"})
        case Refusal():
            return _reply(422, str(error))
        case ValidationError():
            return _reply(422, " ".join(map(_fault, error.errors[:5])))
        case HttpError():  # Ninja raises no other
            return _reply(422, "The body is not valid JSON.")
        case SuspiciousOperation():
            return _reply(422, "That request is too big.")
        case OperationalError() | InterfaceError() if availability.paused_since():
            detail = "Play is paused, and no clock is running. Try again."
            return _reply(503, detail, {"Retry-After": "1"})
        case OperationalError() | InterfaceError():
            logger.warning("Cannot reach the database for %s: %s", request.path, error)
            return _reply(503, "The site is busy. Try again.", {"Retry-After": "1"})
    logger.error("%s failed", request.path, exc_info=error)
    return _reply(500, "Something went wrong on our side.")


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return _reply(404, "There is no such call. They are listed at /api/v1/docs.")


def explaining_methods(view: View) -> View:
    """Ninja refuses a wrong method in plain text, before any handler of ours is asked."""

    def explained(response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        return _reply(405, f"Use {response['Allow']} here.", {"Allow": response["Allow"]})

    async def later(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return explained(await view(request, **kwargs))

    def at_once(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return explained(view(request, **kwargs))

    return csrf_exempt(wraps(view)(later if iscoroutinefunction(view) else at_once))


def _fault(error: dict[str, Any]) -> str:
    source, *path = error["loc"]
    if source == "body":
        del path[:1]  # the view's argument
    field = ".".join(map(str, path))
    return f"{field[:60] or source}: {error['msg']}."


def _reply(status: int, detail: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)
