"""A form that is sent twice acts once.

Each `{% csrf_token %}` also renders a random `form_id`. The first post with that id and those
values claims a `Submission` row, and a repeat is sent wherever the first one led. A post without
the id, as a program's, is passed straight on.
"""

import json
import secrets
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import Submission
from accounts.requests import View, is_partial
from okiya_site.common.availability import DATABASE_FAILURES

Response = TypeVar("Response", bound=HttpResponse)

FIELD = "form_id"
PATIENCE = 10  # seconds, for which a repeat waits for the first post's answer
ABANDONED = timedelta(seconds=45)  # without an answer, so its process or its database has failed
LONGEST_ADDRESS = 500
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


class Claims(MiddlewareMixin):
    """Claims a form, or answers its repeat. It comes after the CSRF check.

    That check ties the form to one browser, so a repeat's cookies can be given to no other.
    """

    def process_view(self, request: Any, *args: object) -> HttpResponse | None:
        if not (digest := _digest(request)):
            return None
        if not (earlier := _claim(digest)):
            request.claimed_submission = digest
            return None
        if not earlier.location:
            return render(request, "still_working.html", status=503)
        if earlier.cookies is not None and timezone.now() - earlier.created_at < DOUBLE_CLICK:
            # The browser threw the first answer away, with its messages and any new session.
            request.earlier_cookies = earlier.cookies
        elif not is_partial(request):
            messages.info(request, _("You had already sent that form, so it was not sent again."))
        return redirect(earlier.location)


def record_answers(get_response: View) -> View:
    """It stands outside the session and message middleware, so that their cookies are final."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for cookie in getattr(request, "earlier_cookies", "").splitlines():
            response.cookies.load(cookie)
        if digest := getattr(request, "claimed_submission", None):
            with suppress(*DATABASE_FAILURES):  # the answer is true all the same
                _record(Submission.objects.filter(pk=digest), request, response)
        return response

    return middleware


def _record(claim: QuerySet[Submission], request: HttpRequest, response: HttpResponse) -> None:
    if not (location := _location_after_acting(request, response)):
        claim.delete()
        return
    # After a page of its own, a repeat needs a word on why it is somewhere else.
    cookies = response.cookies.output(header="") if "Location" in response else None
    claim.update(location=location if len(location) <= LONGEST_ADDRESS else "/", cookies=cookies)


def _digest(request: HttpRequest) -> str | None:
    """Other values or another button make another submission. The key hides any password."""
    is_form = request.method == "POST" and not request.path.startswith("/api/")
    if not is_form or not request.POST.get(FIELD):
        return None
    files = [(name, file.name, file.size) for name, some in request.FILES.lists() for file in some]
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("submission", sent, algorithm="sha256").hexdigest()


def _claim(digest: str) -> Submission | None:
    """None if this post is to act. Otherwise the first one, answered unless that takes too long."""
    give_up_at = time.monotonic() + PATIENCE
    while True:
        submission, created = Submission.objects.get_or_create(pk=digest)
        if created:
            return None
        unanswered = Submission.objects.filter(pk=digest, location="")
        now = timezone.now()
        if submission.created_at < now - ABANDONED and not submission.location:
            if unanswered.filter(created_at=submission.created_at).update(created_at=now):
                return None
        elif submission.location or time.monotonic() > give_up_at:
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
