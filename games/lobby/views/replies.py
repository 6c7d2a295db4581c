from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django_htmx.http import HttpResponseClientRedirect

from accounts.requests import is_partial


def go_to(request: HttpRequest, where: Any) -> HttpResponse:
    """A redirect that takes the whole page along, even if htmx is asking."""
    return (
        HttpResponseClientRedirect(resolve_url(where)) if is_partial(request) else redirect(where)
    )
