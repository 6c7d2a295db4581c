"""Where allauth and Django call on the site to decide or to act."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.usersessions.adapter import DefaultUserSessionsAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import languages, sessions, tasks
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, Club, RetiredName, User
from accounts.notifications import alerts, nudges, outbox
from okiya_site.common import links
from okiya_site.common.after_commit import enqueue
from okiya_site.common.rate_limits import Limit, network_asking

WRONG_PASSWORDS = Limit("wrong-passwords", times=30, seconds=60)  # from one network

AFTER_RESET = "after_reset"  # in the session: the page on which they found their password lost
ALERTS = {
    "mfa/email/totp_activated": alerts.second_factor_added,
    "mfa/email/totp_deactivated": alerts.second_factor_removed,
    "mfa/email/recovery_codes_generated": alerts.recovery_codes_replaced,
}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": EMAIL_TAKEN,
        "username_taken": NAME_TAKEN,
        "username_blacklisted": _("That name is reserved."),
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That e-mail address and password do not match."),
        "duplicate_email": _("That is already your e-mail address."),
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many wrong tries. Wait a few minutes, then try again."),
        "rate_limited": _("Too many tries. Wait a few minutes, then try again."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow and User.objects.named(username).filter(is_bot=True).exists():
            raise ValidationError(_("That name belongs to one of the site’s bots."))
        name = str(super().clean_username(username, shallow))
        # After the check for a taken name, so that a deletion cannot slip between the two.
        if not shallow and RetiredName.includes(name):
            raise ValidationError(_("Someone had that name before, so it cannot be used again."))
        return name

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        # allauth counts a try as wrong until it proves right, which is fair only to one account.
        if WRONG_PASSWORDS.is_reached(network_asking(request)):
            raise self.validation_error("too_many_login_attempts")
        super().pre_authenticate(request, **credentials)

    def forget_wrong_tries(self, user: User) -> None:
        """Not those of the second factor, which a stolen mailbox must not help anyone to guess."""
        for key in filter(None, [user.username.lower(), user.email]):
            ratelimit.clear(self.request, action="login_failed", key=key)

    def authentication_failed(self, request: HttpRequest, **credentials: str) -> None:
        WRONG_PASSWORDS.allows(network_asking(request))

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        # Someone who has only just signed up can correct their address without more ado.
        if kwargs["app"] == "allauth.account" and sessions.is_fresh(self.request.session):
            return False
        return bool(super().is_reauthentication_required(**kwargs))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth counts for each Host header apart, and a home server answers to any.
        return credentials.get("email", credentials.get("username", "")).lower()

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        # The answer to the right password itself, so the reason has no address of its own.
        return TemplateResponse(request, "account/account_inactive.html", {"suspended": user})

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])  # a moderator may have acted while it was hashed

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str = "",
    ) -> None:
        """`OnPasswordChange` tells of a new password, since that is also set outside allauth."""
        if template_prefix == "account/email/email_changed":
            alerts.address_changed(user, previous=email, was_verified=True)
        elif alert := ALERTS.get(template_prefix):
            alert(user)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return str(request.session.pop(AFTER_RESET, None) or reverse("home"))

    def logout(self, request: HttpRequest) -> None:
        # Django announces a logout before it ends the session; sockets must hear of it after.
        with transaction.atomic():
            super().logout(request)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if not message_template.endswith(("logged_in.txt", "logged_out.txt")):  # plain to see
            super().add_message(request, level, message_template, *args, **kw)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.SENDS_MAIL:
            return
        context = {"email": email, "site_url": links.for_mail("/"), "club": Club.get(), **context}
        link = context.get("password_reset_url") or context.get("activate_url", "")
        reader = context.get("user")  # there is none if the address belongs to nobody
        with languages.override(reader) if reader else nullcontext():
            outbox.add(self.render_mail(template_prefix, email, context), link=link)
        enqueue(tasks.deliver_mail.s())

    def format_email_subject(self, subject: str) -> str:
        return " ".join(subject.split())  # a header is one line

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return links.for_mail(reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return links.for_mail(reverse("account_reset_password_from_key", args=key.split("-", 1)))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, or has already been used."),
        "cannot_generate_recovery_codes": _("Turn on two-factor login first."),
    }

    def get_totp_issuer(self) -> str:
        return Club.get().name

    def get_totp_label(self, user: User) -> str:
        return user.username  # an address may be missing, or change


class UserSessionsAdapter(DefaultUserSessionsAdapter):  # type: ignore[misc]
    @transaction.atomic
    def end_sessions(self, sessions: Sequence[Any]) -> None:
        super().end_sessions(sessions)
        for user_id in {session.user_id for session in sessions}:
            nudges.recheck_sessions(user_id)


class OnPasswordChange:
    """Listed as a validator, because Django tells those of a new password wherever it is set."""

    def validate(self, password: str, user: User | None = None) -> None:
        """Every password passes."""

    def get_help_text(self) -> str:
        return ""

    def password_changed(self, password: str, user: User) -> None:
        # Whoever had the old password may have begun a change to an address of their own.
        unverified = EmailAddress.objects.filter(user=user, verified=False)
        unverified.exclude(email=user.email).delete()
        alerts.password_changed(user)
