from functools import wraps
from typing import Any

from allauth.account import views as allauth_views
from allauth.mfa.base import views as mfa_views
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts import signing_up
from accounts.access import View
from accounts.forms import SignupForm
from accounts.requests import guest_of


def needs_mail(view: View) -> View:
    """On a site that sends no mail, say how an admin can help instead."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if settings.SENDS_MAIL:
            return view(request)
        return TemplateResponse(request, "account/no_mail.html")

    return guarded


def as_visitor(view: View) -> View:
    """allauth turns away whoever is logged in, so show it a guest as nobody.

    Their session is untouched, and they stay that guest unless the view logs someone in.
    """

    @wraps(view)
    def hiding(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if not (guest := guest_of(request)):
            return view(request, **kwargs)
        request.hidden_guest, request.user = guest, AnonymousUser()  # type: ignore[attr-defined]
        try:
            return view(request, **kwargs)
        finally:
            if request.user.is_anonymous:
                request.user = guest

    return hiding


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if code := request.GET.get("invitation"):
            request.session["invitation"] = code[:64]  # they may look around before signing up
        self.invitation = request.session.get("invitation", "")
        return super().dispatch(request)

    def is_open(self) -> bool:
        return signing_up.admits(self.invitation)

    def closed(self) -> HttpResponse:
        context = {"had_invitation": bool(self.invitation)}
        return TemplateResponse(self.request, "account/signup_closed.html", context)

    def form_valid(self, form: SignupForm) -> Any:
        # Hashing is slow, and on SQLite every move would wait for it inside the transaction.
        form.password_hash = make_password(form.cleaned_data["password1"])
        form.invitation = self.invitation
        try:
            # A guest's other tabs reload on the commit, so it waits until they are logged in.
            with transaction.atomic():
                response = super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        self.request.session.pop("invitation", None)
        return response


signup = as_visitor(SignupView.as_view())
login = as_visitor(allauth_views.login)
second_factor = as_visitor(mfa_views.authenticate)
cancel_login = as_visitor(allauth_views.logout)  # for nobody, it only forgets a half-done login
email = needs_mail(allauth_views.email)
password_reset = needs_mail(allauth_views.password_reset)
password_reset_from_key = as_visitor(allauth_views.password_reset_from_key)
