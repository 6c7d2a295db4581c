"""Who may become a member, and making them one."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, Club, Invitation, SignUp, User


def admits(invitation: str) -> bool:
    mode = Club.get().sign_up
    return mode == SignUp.OPEN or (mode == SignUp.INVITATION and _usable(invitation).exists())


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
            user.is_guest = False
            user.save()
            services.adopt_email(user=user)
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
    # The update is also the claim: of two people with one link, one changes the row.
    spent = _usable(invitation).update(used_by=user)
    if mode == SignUp.INVITATION and not spent:
        raise ValidationError(_("This invitation has been used, or has expired."))


def _usable(code: str) -> QuerySet[Invitation]:
    if not code.isprintable():  # PostgreSQL rejects a NUL outright
        return Invitation.objects.none()
    return Invitation.objects.filter(code=code, used_by=None, expires_at__gt=timezone.now())
