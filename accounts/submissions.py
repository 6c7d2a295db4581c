"""A form that is sent twice acts once.

Each `{% csrf_token %}` also renders a random `form_id`. The first post with that id and those
values claims a `Submission` row, and a repeat is sent wherever the first one led. A post without
the id, as a program's, is passed straight on.
"""

import json
import secrets
import time
from datetime import timedelta
from typing import TypeVar
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.access import View
from accounts.models import Submission

Response = TypeVar("Response", bound=HttpResponse)

FIELD = "form_id"
PATIENCE = 20  # seconds, for which a repeat waits for the first post's answer
DOUBLE_CLICK = timedelta(minutes=1)  # with room for a slow network
KEPT_FOR = timedelta(days=30)
# A redirect to one of these means that the form has not been acted on yet.
DETOURS = "account_login", "account_reauthenticate", "account_signup", "admin:login"


def new_id() -> str:
    return secrets.token_urlsafe(16)


def acted(response: Response, *, then: str) -> Response:
    """For a view that has acted and does not redirect. A repeat is redirected to `then`."""
    response.repeat_location = then  # type: ignore[attr-defined]
    return response


def forget_old() -> None:
    """Addresses and cookies may hold a name or a secret, so they go long before the claim does."""
    now = timezone.now()
    Submission.objects.filter(created_at__lt=now - KEPT_FOR).delete()
    answered = Submission.objects.filter(created_at__lt=now - DOUBLE_CLICK).exclude(location="")
    answered.exclude(location="/", cookies=None).update(location="/", cookies=None)


class SubmissionMiddleware:
    """It stands outside the session and message middleware, so that it sees their cookies."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (digest := _digest(request)):
            return self.get_response(request)
        if earlier := _claim(digest):
            return self._repeat(request, earlier)
        response = self.get_response(request)
        claim = Submission.objects.filter(pk=digest)
        if location := _location_after_acting(request, response):
            # After a page of its own, a repeat needs a word on why it is somewhere else.
            cookies = response.cookies.output(header="") if "Location" in response else None
            claim.update(location=location, cookies=cookies)
        else:
            claim.delete()
        return response

    def _repeat(self, request: HttpRequest, earlier: Submission) -> HttpResponse:
        if earlier.cookies is not None and timezone.now() - earlier.created_at < DOUBLE_CLICK:
            # The browser threw the first answer away, with its messages and any new session.
            response = redirect(earlier.location)
            for cookie in earlier.cookies.splitlines():
                response.cookies.load(cookie)
            return response
        request.earlier_submission = earlier  # type: ignore[attr-defined]
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *args: object) -> HttpResponse | None:
        """Here, unlike in `__call__`, a message can be left for the next page."""
        if not (earlier := getattr(request, "earlier_submission", None)):
            return None
        if not earlier.location:
            words = _("That form has been sent already. Check whether it worked before you retry.")
            messages.warning(request, words)
        elif "HX-Request" not in request.headers:
            messages.info(request, _("That form had been sent already, so nothing more was done."))
        return redirect(earlier.location or "/")


def _digest(request: HttpRequest) -> str | None:
    """Other values or another button make another submission. The key hides any password."""
    is_form = request.method == "POST" and not request.path.startswith("/api/")
    if not is_form or not request.POST.get(FIELD):
        return None
    files = [(name, file.name, file.size) for name, some in request.FILES.lists() for file in some]
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("submission", sent, algorithm="sha256").hexdigest()


def _claim(digest: str) -> Submission | None:
    """None if this post is the first. Otherwise the first, once it has been answered."""
    give_up_at = time.monotonic() + PATIENCE
    while True:
        submission, created = Submission.objects.get_or_create(pk=digest)
        if created:
            return None
        if submission.location or time.monotonic() > give_up_at:
            return submission
        time.sleep(0.1)


def _location_after_acting(request: HttpRequest, response: HttpResponse) -> str | None:
    """None if the form was refused, or changed nothing, and so may be sent again."""
    if then := getattr(response, "repeat_location", None):
        return str(then)
    location = response.get("Location")
    if not location or urlsplit(location).path in map(reverse, DETOURS):
        return None
    storage = messages.get_messages(request)
    refused = getattr(storage, "added_new", False) and list(storage)[-1].level >= messages.ERROR
    return None if refused else location
