import hashlib
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names
from accounts.lookups import Folded
from accounts.timezones import NIGHT_HOURS, NIGHT_STARTS, Night

NAME_TAKEN = _("That name is taken.")
EMAIL_TAKEN = _("Another account has that e-mail address.")
NIGHTS = [(hour, f"{hour:02}:00–{(hour + NIGHT_HOURS) % 24:02}:00") for hour in range(24)]


def languages() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


class Theme(models.TextChoices):
    SYSTEM = "system", _("Same as my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Mailing(models.TextChoices):
    AT_ONCE = "at_once", _("As they happen")
    DIGEST = "digest", _("Once a day")
    NEVER = "never", _("Never")


class UserManager(DjangoUserManager["User"]):
    def members(self) -> models.QuerySet["User"]:
        """People who have signed up and are in good standing."""
        return self.filter(is_active=True, is_bot=False, is_guest=False)

    def named(self, name: str) -> models.QuerySet["User"]:
        """The account with this name as someone typed it, found by the unique index."""
        name = names.clean(name)
        if not name.isprintable():  # PostgreSQL rejects a NUL outright
            return self.none()
        return self.alias(lowered=Lower("username")).filter(lowered=name.lower())

    def locked(self, user_id: int) -> "User":
        """As they are now, and until the commit. Rows that refer to them can still be added."""
        return self.select_for_update(no_key=True).get(pk=user_id)

    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return names.clean_address(email or "")

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A member, a guest or a bot. An inactive account is suspended or deleted."""

    username = models.CharField(
        pgettext_lazy("of an account", "name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    real_name = models.CharField(
        _("real name"), max_length=100, blank=True, default="", db_default=""
    )
    shows_real_name = models.BooleanField(
        _("show my real name to other members"), default=False, db_default=False
    )
    is_bot = models.BooleanField(_("bot"), default=False, editable=False)
    is_program = models.BooleanField(
        _("run by a program"),
        default=False,
        help_text=_("A program chooses this account’s moves, so it is left out of the ladders."),
    )
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_kept = models.BooleanField(default=False, editable=False)  # a guest who is never swept away
    deleted_at = models.DateTimeField(_("deleted"), null=True, editable=False)

    # Their choice, or blank to follow the browser.
    language = models.CharField(
        _("language"), max_length=10, choices=languages, blank=True, default="", db_default=""
    )
    # What their browser last asked for, since there is no browser to ask when a mail is written.
    browser_language = models.CharField(max_length=10, default="", db_default="", editable=False)
    theme = models.CharField(_("theme"), max_length=6, choices=Theme, default=Theme.SYSTEM)
    sound = models.BooleanField(_("sound"), default=True)
    hints = models.BooleanField(_("preview my opponent’s choices"), default=True)
    confirm_moves = models.BooleanField(_("confirm moves"), default=False)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)  # blank until known
    night_starts = models.PositiveSmallIntegerField(
        _("night hours"), choices=NIGHTS, default=NIGHT_STARTS, db_default=NIGHT_STARTS
    )
    mailing = models.CharField(
        _("notices by e-mail"), max_length=7, choices=Mailing, default=Mailing.AT_ONCE
    )
    digest_hour = models.PositiveSmallIntegerField(
        _("time of the daily e-mail"),
        choices=[(hour, f"{hour}:00") for hour in range(5, 12)],
        default=8,
    )
    push_turns = models.BooleanField(default=True, db_default=True)
    push_warnings = models.BooleanField(default=True, db_default=True)
    push_challenges = models.BooleanField(default=True, db_default=True)
    push_starts = models.BooleanField(default=True, db_default=True)
    push_results = models.BooleanField(default=True, db_default=True)
    push_messages = models.BooleanField(default=True, db_default=True)
    search_alerts = models.BooleanField(
        _("tell me when someone is looking for a match"), default=False, db_default=False
    )
    alerted_at = models.DateTimeField(null=True, editable=False)  # of someone's search
    # How often all of their sessions have been ended at once. Each session's hash includes it.
    sessions_ended = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    mailed_at = models.DateTimeField(null=True, editable=False)

    muted_until = models.DateTimeField(null=True, editable=False)
    mute_reason = models.TextField(blank=True, editable=False)
    suspended_until = models.DateTimeField(null=True, editable=False, db_index=True)  # or for good
    suspension_reason = models.TextField(blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = [
            models.Index(Folded("username"), name="name_beginnings"),
            models.Index(Folded("email"), name="email_beginnings"),
            # The few who stand out, for the admin's filters and the sweeps.
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive"),
            models.Index(fields=["id"], condition=models.Q(is_staff=True), name="staff"),
            models.Index(fields=["id"], condition=models.Q(is_program=True), name="programs"),
            models.Index(fields=["id"], condition=models.Q(is_guest=True), name="guests"),
            models.Index(fields=["id"], condition=models.Q(real_name__gt=""), name="real_names"),
            models.Index(fields=["id"], condition=models.Q(search_alerts=True), name="alerted"),
            models.Index(
                fields=["id"],
                condition=models.Q(is_guest=True, is_kept=False),
                name="passing_guests",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="user_name_in_any_case", violation_error_message=NAME_TAKEN
            ),
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email=""),
                name="user_email_in_any_case",
                violation_error_message=EMAIL_TAKEN,
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def shown_real_name(self) -> str:
        """What other members may read. Visitors and guests get no real name."""
        return self.real_name if self.shows_real_name and self.is_active else ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def night(self) -> Night:
        return Night(self.zone, self.night_starts)

    @property
    def is_muted(self) -> bool:
        return bool(self.muted_until and self.muted_until > timezone.now())

    @property
    def pending_email(self) -> str:
        """An address that they have given, and that takes over once they have verified it."""
        addresses = self.emailaddress_set  # type: ignore[attr-defined]
        others = addresses.filter(verified=False).exclude(email=self.email)
        return str(others.values_list("email", flat=True).last() or "")

    def get_session_auth_hash(self) -> str:
        return self.session_hash_at(self.sessions_ended)

    def session_hash_at(self, sessions_ended: int) -> str:
        of_password = super().get_session_auth_hash()
        return f"{of_password}.{sessions_ended}" if sessions_ended else of_password

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class RetiredName(models.Model):
    """A name that a deletion or a rename took away for good. Only its digest is kept."""

    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, name: str) -> "RetiredName":
        return cls(hashlib.sha256(name.lower().encode(errors="replace")).hexdigest())

    @classmethod
    def includes(cls, name: str) -> bool:
        return cls.objects.filter(pk=cls.of(name).pk).exists()
