import secrets
from datetime import datetime, timedelta

from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import languages
from okiya_site.common.pictures import VERSION

# The forms that a logo takes, and what is shown until the club has one.
OWN_PICTURES = {
    "logo": "art/logo.svg",
    "favicon": "art/logo.svg",
    "icon-192": "art/app/icon-192.png",
    "icon-512": "art/app/icon-512.png",
    "maskable-512": "art/app/maskable-512.png",
    "apple-touch-icon": "art/app/apple-touch-icon.png",
}


class SignUp(models.TextChoices):
    OPEN = "open", _("Open to anyone")
    INVITATION = "invitation", _("By invitation only")
    CLOSED = "closed", _("Closed")


class Organisers(models.TextChoices):
    MEMBERS = "members", _("Any member")
    STAFF = "staff", _("Only admins and moderators")


class Club(models.Model):
    """The settings that admins change while the site runs. At most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("site name"), max_length=30, default="Okiya")
    welcome = models.TextField(
        _("welcome text"), max_length=600, blank=True, default="", db_default=""
    )
    language = models.CharField(
        _("default language"),
        max_length=10,
        choices=languages,
        default="en-gb",
        db_default="en-gb",
        help_text=_("For people whose browser asks for a language that the site does not have."),
    )
    sign_up = models.CharField(_("sign-up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    private = models.BooleanField(_("members only"), default=False, db_default=False)
    banner = models.CharField(_("banner"), max_length=300, blank=True)
    correspondence_paused = models.BooleanField(_("correspondence paused"), default=False)
    organisers = models.CharField(
        _("who may organise competitions"),
        max_length=10,
        choices=Organisers,
        default=Organisers.MEMBERS,
        db_default=Organisers.MEMBERS,
    )
    # games.clubhouse keeps these three, so that a page's header and footer cost no query.
    logo = models.CharField(max_length=16, blank=True, default="", db_default="")  # a fingerprint
    pages = models.JSONField(default=list, db_default=[])  # the published ones, without their text
    news_since = models.DateTimeField(null=True)  # the date of the first published article
    # For the checklist on the admin's front page.
    mail_tested_at = models.DateTimeField(null=True)
    shows_checklist = models.BooleanField(default=True, db_default=True)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def get(cls) -> "Club":
        return cls.objects.first() or cls()

    @classmethod
    def locked(cls) -> "Club":
        """As it is now, and until the commit."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    def picture(self, name: str) -> str:
        """The address of the club's logo in one of the forms of `OWN_PICTURES`."""
        if self.logo:
            return f"{reverse('logo', args=[name])}?{VERSION}={self.logo}"
        return static(OWN_PICTURES[name])

    @property
    def has_news(self) -> bool:
        return bool(self.news_since and self.news_since <= timezone.now())

    @property
    def admits_guests(self) -> bool:
        return self.sign_up == SignUp.OPEN and not self.private


# These two are the defaults of `Invitation`. A released migration looks for them here.
def new_invitation_code() -> str:
    return secrets.token_urlsafe(16)


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(days=14)
