"""Django's forms for a user, which refuse the same names and addresses as sign-up does."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import services
from accounts.forms import AddressField, NameField, RealNameField
from accounts.models import NAME_TAKEN, User
from games.moderation.admin.forms import MAX_REASON
from games.moderation.forms import Prose
from games.moderation.services import access, roles
from okiya_site.common.refusals import Refusal

ROLES = ["is_staff", "is_superuser"]


class UniqueInAnyCase(forms.ModelForm[User]):
    class Meta:
        field_classes = {"username": NameField, "email": AddressField, "real_name": RealNameField}
        labels = {"is_staff": _("Moderator"), "is_superuser": _("Superuser")}
        help_texts = {
            "is_staff": _("Handles reports, and can warn, mute or suspend players."),
            "is_superuser": _("Can do everything, including all that a moderator can."),
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if access.name_is_taken(name, player=self.instance):
            raise ValidationError(NAME_TAKEN)
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        services.check_email_is_free(email, user=self.instance)
        return email


class UserCreationForm(UniqueInAnyCase, auth_forms.AdminUserCreationForm[User]):
    def save(self, commit: bool = True) -> User:
        user = super().save(commit=False)
        # Its hash alone, or the new owner would be mailed that their password has been changed.
        self.instance = User(username=user.username, email=user.email, password=user.password)
        return forms.ModelForm.save(self, commit)


class UserChangeForm(UniqueInAnyCase, auth_forms.UserChangeForm[User]):
    reason = Prose(
        label=_("Reason"),
        rows=2,
        max_length=MAX_REASON,
        required=False,
        help_text=_(
            "Saved in the log if you change the username or role. A renamed player sees it."
        ),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username and name in access.former_names(self.instance):
            raise ValidationError(
                _("They had that username before. To give it back, use “Rename”.")
            )
        return super().clean_username()

    def clean(self) -> dict[str, Any] | None:
        if any(self.cleaned_data.get(role) and role in self.changed_data for role in ROLES):
            try:
                roles.check_may_have_role(self.instance)
            except Refusal as refusal:
                raise ValidationError(str(refusal)) from refusal
        return super().clean()


class PasswordForm(auth_forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        """As after a reset by link, whoever had the old password keeps nothing."""
        user: User = super().save(commit)
        user.tokens.all().delete()
        get_adapter().forget_wrong_tries(user)
        return user
