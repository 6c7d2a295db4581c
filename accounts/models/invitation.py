from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.club import in_two_weeks, new_invitation_code
from accounts.models.user import User, languages


def _has_account() -> Exists:
    accounts = User.objects.exclude(email="").alias(address=Lower("email"))
    return Exists(accounts.filter(address=OuterRef("email")))


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(used_by=None, expires_at__gt=timezone.now())

    def joined(self) -> "InvitationQuerySet":
        """With the link, or by signing up with the same address without it."""
        return self.filter(Q(used_by__isnull=False) | _has_account())

    def not_joined(self) -> "InvitationQuerySet":
        return self.filter(~_has_account(), used_by=None)

    def awaited(self) -> "InvitationQuerySet":
        """Those who are known by their address, and are still wanted. Some may have expired."""
        return self.not_joined().filter(revoked=False).exclude(email="")

    def with_accounts(self) -> "InvitationQuerySet":
        return self.annotate(has_account=_has_account())


class Invitation(models.Model):
    """Lets one person sign up, unless sign-up is closed. It is spent even while anyone may."""

    ADDRESSED_LASTS = timedelta(days=30)  # a printed one may wait for the next club night
    KEPT_FOR = timedelta(days=90)  # after it has expired unused

    code = models.CharField(max_length=32, unique=True, default=new_invitation_code, editable=False)
    note = models.CharField(_("for whom"), max_length=100, blank=True)
    email = models.EmailField(_("e-mail"), blank=True, default="", db_default="")  # in lower case
    # Until it is used. Then the name is the member's own, to change or to remove.
    real_name = models.CharField(
        _("real name"), max_length=100, blank=True, default="", db_default=""
    )
    language = models.CharField(  # of its mail and its slip; blank for the site's
        _("language"), max_length=10, choices=languages, blank=True, default="", db_default=""
    )
    mailed_at = models.DateTimeField(_("last e-mail sent"), null=True, editable=False)
    undeliverable = models.BooleanField(default=False, db_default=False, editable=False)
    expires_at = models.DateTimeField(_("expires"), default=in_two_weeks)
    revoked = models.BooleanField(default=False, db_default=False, editable=False)  # and expired
    used_by = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        editable=False,
        verbose_name=pgettext_lazy("of an invitation", "used by"),
    )

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")
        constraints = [
            models.UniqueConstraint("email", condition=~Q(email=""), name="invited_once")
        ]

    def __str__(self) -> str:
        members_own = self.used_by.real_name if self.used_by else ""
        return self.real_name or self.note or members_own or self.email or f"#{self.pk}"

    @property
    def is_usable(self) -> bool:
        return not self.used_by_id and self.expires_at > timezone.now()
