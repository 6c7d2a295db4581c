from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names

NAME_TAKEN = _("That name is taken.")
EMAIL_TAKEN = _("Another account has that e-mail address.")


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The account with this name in any letter case, found by the unique index."""
        if not name.isprintable():  # PostgreSQL rejects a NUL outright
            return self.none()
        return self.alias(lowered=Lower("username")).filter(lowered=name.lower())

    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return super().normalize_email(email).lower()  # as allauth looks it up

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A person or one of the site's bots. An inactive account is a suspended one."""

    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_bot = models.BooleanField(_("bot"), default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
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

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Mail(models.Model):
    """A message in the outbox. It is deleted once the mail server has taken it."""

    to = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.subject} ({self.to})"
