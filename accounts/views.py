from collections.abc import Callable
from functools import wraps

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponse]


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/overview.html")


def needs_mail(view: View) -> View:
    """On a site that sends no mail, say how an admin can help instead."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if settings.SENDS_MAIL else render(request, "account/no_mail.html")

    return guarded


email = needs_mail(allauth_views.email)
password_reset = needs_mail(allauth_views.password_reset)
