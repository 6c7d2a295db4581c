"""An invitation's links, and what using one gives to the new member.

The link that admins copy and print holds the invitation's code. The link in a mail also holds a
proof that no page shows, so whoever has it can read the mail of that address.
"""

from typing import Any
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Invitation, User
from accounts.models.invitation import InvitationQuerySet


def path(invitation: Invitation) -> str:
    return _sign_up_path(invitation.code)


def mailed_path(invitation: Invitation) -> str:
    return _sign_up_path(_mailed_token(invitation))


def find(token: str) -> Invitation | None:
    """The invitation in either link, if it can still be used."""
    return _usable(token).with_accounts().first()


def proves_address(token: str, invitation: Invitation) -> bool:
    return bool(invitation.email) and constant_time_compare(token, _mailed_token(invitation))


def spend(token: str, user: User) -> bool:
    """False if it can no longer be used. Call it in the transaction that signs them up."""
    if not (invitation := find(token)) or not _hand_over(invitation, user, _usable(token)):
        return False
    if proves_address(token, invitation):
        EmailAddress.objects.filter(user=user, email=invitation.email).update(verified=True)
    return True


def on_address_saved(instance: EmailAddress, raw: bool, **kwargs: Any) -> None:
    """Whoever signs up without their link gets their invitation when they verify its address.

    Not before, or anyone could learn a real name by typing an address.
    """
    if raw or not instance.verified:
        return
    theirs = Invitation.objects.filter(email=instance.email.lower(), used_by=None, revoked=False)
    if (invitation := theirs.first()) and not Invitation.objects.filter(used_by=instance.user):
        with transaction.atomic():
            _hand_over(invitation, instance.user, theirs)


def forget_unused() -> None:
    long_ago = timezone.now() - Invitation.KEPT_FOR
    Invitation.objects.filter(used_by=None, expires_at__lt=long_ago).delete()


def _hand_over(invitation: Invitation, user: User, unused: InvitationQuerySet) -> bool:
    # The update is also the claim: of two people with one link, one changes the row.
    if not unused.update(used_by=user, real_name=""):
        return False
    if invitation.real_name and not user.real_name:
        user.real_name = invitation.real_name
        User.objects.filter(pk=user.pk).update(real_name=user.real_name)
    return True


def _usable(token: str) -> InvitationQuerySet:
    if not token.isprintable():  # PostgreSQL rejects a NUL outright
        return Invitation.objects.none()
    return Invitation.objects.usable().filter(code=token.partition(".")[0])


def _mailed_token(invitation: Invitation) -> str:
    proof = salted_hmac("invitation", f"{invitation.code} {invitation.email}", algorithm="sha256")
    return f"{invitation.code}.{proof.hexdigest()[:24]}"


def _sign_up_path(token: str) -> str:
    return f"{reverse('account_signup')}?{urlencode({'invitation': token})}"
