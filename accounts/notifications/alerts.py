"""Mail to an account's owner about each change to the ways into it.

The sentences are lazy, because an admin who makes the change may read another language.
"""

from allauth.account.adapter import get_adapter
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from okiya_site.common import links


def address_change_begun(user: User, *, new: str) -> None:
    sentence = format_lazy(_("Someone asked to change your e-mail address to {}."), new)
    _tell(user, _("Your e-mail address is being changed"), sentence)


def address_changed(user: User, *, previous: str, was_verified: bool) -> None:
    """An address that was never verified may be a stranger's, who is not told the new one."""
    sentence = _("The account no longer uses this e-mail address.")
    if was_verified and user.email:
        sentence = format_lazy(_("Your e-mail address is now {}."), user.email)
    _tell(user, _("Your e-mail address was changed"), sentence, to=previous)


def password_changed(user: User) -> None:
    _tell(user, _("Your password was changed"), _("Your password was changed."))


def second_factor_added(user: User) -> None:
    _tell(user, _("Two-factor login is on"), _("Two-factor login was turned on."))


def second_factor_removed(user: User) -> None:
    _tell(user, _("Two-factor login is off"), _("Two-factor login was turned off."))


def recovery_codes_replaced(user: User) -> None:
    sentence = _("New recovery codes were created, and the old ones no longer work.")
    _tell(user, _("You have new recovery codes"), sentence)


def token_made(user: User) -> None:
    sentence = _("An API token was created. A program can use it to play as you.")
    _tell(user, _("You have a new API token"), sentence)


def _tell(user: User, subject: StrOrPromise, sentence: StrOrPromise, *, to: str = "") -> None:
    if to or user.email:
        context = {
            "user": user,
            "subject": subject,
            "sentence": sentence,
            # An address that the account has lost cannot reset its password.
            "reset_url": "" if to else links.for_mail(reverse("account_reset_password")),
        }
        get_adapter().send_mail("account/email/alert", to or user.email, context)
