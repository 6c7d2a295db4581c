"""Changes to an account: signing up, its e-mail address, and resetting its password."""

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email, user_pk_to_url_str
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, Club, SignUp, User
from accounts.notifications import alerts


def admits(invitation: str) -> bool:
    mode = Club.get().sign_up
    return mode == SignUp.OPEN or (mode == SignUp.INVITATION and bool(invitations.find(invitation)))


def sign_up(
    *, name: str, email: str, password_hash: str, guest: User | None, invitation: str
) -> User:
    """A guest keeps their row, and with it their matches and preferences.

    Raises `ValidationError` if someone else has just taken the name, address or invitation.
    """
    try:
        with transaction.atomic():
            # Read afresh, so that a failure leaves the request's own guest as they were.
            guests = User.objects.select_for_update().filter(is_guest=True)
            user = (guest and guests.filter(pk=guest.pk).first()) or User()
            user.username, user.email, user.password = name, email, password_hash
            user.is_guest, user.browser_language = False, get_language() or ""
            user.save()
            adopt_email(user=user)
            _admit(user, invitation)
    except IntegrityError as error:
        if User.objects.named(name).exists():
            raise ValidationError({"username": NAME_TAKEN}) from error
        if email and User.objects.filter(email__iexact=email).exists():
            raise ValidationError({"email": EMAIL_TAKEN}) from error
        raise
    return user


def _admit(user: User, invitation: str) -> None:
    mode = Club.get().sign_up
    if mode == SignUp.CLOSED:
        raise ValidationError(_("Sign-up has just closed."))
    spent = invitations.spend(invitation, user)
    if mode == SignUp.INVITATION and not spent:
        raise ValidationError(_("This invitation has been used or has expired."))


def check_email_is_free(email: str, *, user: User) -> None:
    """Also counts an address that someone is in the middle of changing to."""
    if email and any(other != user for other in filter_users_by_email(email.lower())):
        raise ValidationError(EMAIL_TAKEN)


@transaction.atomic
def adopt_email(*, user: User, previous: str = "") -> None:
    """Make `user.email` the only address that allauth knows, and tell the `previous` one."""
    addresses = EmailAddress.objects.filter(user=user)
    if previous and previous != user.email:
        was_verified = addresses.filter(email=previous, verified=True).exists()
        alerts.address_changed(user, previous=previous, was_verified=was_verified)
    addresses.exclude(email=user.email).delete()
    if user.email:
        EmailAddress.objects.update_or_create(
            user=user, email=user.email, defaults={"primary": True}
        )


def has_verified_email(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def may_reset_through(user: User, email: str) -> bool:
    """An address that is not verified may be a stranger's, so it serves only for want of one."""
    verified = EmailAddress.objects.filter(user=user, email=email, verified=True)
    return bool(verified.exists()) or not has_verified_email(user)


def password_reset_path(*, user: User) -> str:
    """Works once, within Django's PASSWORD_RESET_TIMEOUT."""
    token = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), token])
