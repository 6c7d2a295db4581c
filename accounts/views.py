from datetime import timedelta
from functools import cached_property, wraps
from typing import Any
from urllib.parse import quote

from allauth.account import views as allauth_views
from allauth.account.models import EmailAddress
from allauth.mfa.base import views as mfa_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages import get_messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import invitations, services
from accounts.adapters import AFTER_RESET
from accounts.forms import SignupForm
from accounts.models import Invitation
from accounts.requests import PlayerRequest, View, guest_of

INVITATION, INVITATION_KEPT = "invitation", timedelta(days=365)  # an admin may set any expiry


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
        """The code is kept, because they may look around before signing up.

        It goes in a cookie, so that the crawler that fetches the link's preview gets no session.
        An earlier release kept it in the session.
        """
        given = quote(request.GET.get(INVITATION, "")[:64])
        kept = request.COOKIES.get(INVITATION) or request.session.get(INVITATION, "")
        self.invitation = given or kept
        response = super().dispatch(request)
        if given and INVITATION not in response.cookies:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                INVITATION, given, INVITATION_KEPT, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    @cached_property
    def invited(self) -> Invitation | None:
        return invitations.find(self.invitation) if self.invitation else None

    def get_form(self, form_class: Any = None) -> SignupForm:
        form: SignupForm = super().get_form(form_class)
        if self.invited and self.invited.email:
            is_proved = invitations.proves_address(self.invitation, self.invited)
            form.fill_in(self.invited.email, is_proved=is_proved)
        return form

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs, invitation=self.invited)

    def is_open(self) -> bool:
        return services.admits(self.invitation)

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
        self.request.session.pop(INVITATION, None)
        response.delete_cookie(INVITATION, samesite="Lax")
        return response


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    """Every click gets a reply, where allauth is silent if it has done nothing."""

    def post(self, request: PlayerRequest) -> Any:
        if "action_add" not in request.POST and not self._is_still_waiting(request):
            messages.info(request, _("That address is no longer waiting to be verified."))
            return redirect("account_email")
        response = super().post(request)
        if "Location" in response and not getattr(get_messages(request), "added_new", False):
            words = _(
                "No link was sent this time, because one has just gone to that address. "
                "Look in your spam folder, or ask again in three minutes."
            )
            messages.error(request, words)
        return response

    @staticmethod
    def _is_still_waiting(request: PlayerRequest) -> bool:
        """On a stale page, "Keep the old address" would remove the only one."""
        waiting = EmailAddress.objects.filter(user=request.user, verified=False)
        if "action_remove" in request.POST:
            waiting = waiting.exclude(email=request.user.email)
        return request.POST.get("email") in waiting.values_list("email", flat=True)


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, key: str) -> Any:
        try:
            owner = self.get_object().email_address.user
        except Http404:
            page = self.get(request)  # which says that it is spent, also to a second click
            page.status_code = 404 if request.method == "POST" else page.status_code
            return page
        # If the new address was mistyped, its link is in a stranger's hands.
        if request.user != owner and services.has_verified_email(owner):
            return TemplateResponse(request, "account/email_confirm_login.html")
        return super().dispatch(request, key=key)


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        if page := self.get_next_url():
            self.request.session[AFTER_RESET] = page
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return reverse("account_reset_password_done")  # allauth would go straight to `next`


signup = as_visitor(SignupView.as_view())
login = as_visitor(allauth_views.login)
second_factor = as_visitor(mfa_views.authenticate)
cancel_login = as_visitor(allauth_views.logout)  # for nobody, it only forgets a half-done login
email = needs_mail(EmailView.as_view())
confirm_email = ConfirmEmailView.as_view()
password_reset = needs_mail(PasswordResetView.as_view())
password_reset_from_key = as_visitor(allauth_views.password_reset_from_key)
