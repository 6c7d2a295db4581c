from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email, user_pk_to_url_str
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from accounts.models import EMAIL_TAKEN, User
from accounts.notifications import alerts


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
