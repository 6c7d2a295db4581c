"""The admin's forms. A measure's fields are named for its service's arguments."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names, services
from accounts.models import NAME_TAKEN, Club, Invitation, User
from games.moderation.forms import Prose
from games.moderation.services import access

MAX_REASON = 500
LONGEST = timedelta(days=3653)


class UniqueInAnyCase(forms.ModelForm[User]):
    """Refuses the same names and addresses as sign-up does."""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if access.name_is_taken(name, player=self.instance):
            raise ValidationError(NAME_TAKEN)
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        services.check_email_is_free(email, user=self.instance)
        return email


class UserCreationForm(UniqueInAnyCase, auth_forms.AdminUserCreationForm[User]):
    pass


class UserChangeForm(UniqueInAnyCase, auth_forms.UserChangeForm[User]):
    pass


class Until(forms.DateField):
    """A day to come, cleaned to the moment at which it begins."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        super().__init__(label=_("Until"), widget=widget, **kwargs)

    def clean(self, value: Any) -> datetime | None:
        day: date | None = super().clean(value)
        if not day:
            return None
        if not timezone.localdate() < day <= timezone.localdate() + LONGEST:
            raise ValidationError(_("Choose a day after today, and within ten years."))
        return timezone.make_aware(datetime.combine(day, time()))


def _reason(help_text: Any, label: Any = None) -> Prose:
    return Prose(label=label or _("Reason"), rows=3, max_length=MAX_REASON, help_text=help_text)


class Reason(forms.Form):
    reason = _reason(_("For the log. Only moderators see it."))


class ShownReason(forms.Form):
    reason = _reason(_("The player sees this, but not who wrote it."))


class Note(forms.Form):
    reason = _reason(_("What you found, and what you did. Only moderators see it."), _("Note"))


class Mute(ShownReason):
    until = Until(
        initial=lambda: timezone.localdate() + timedelta(days=7),
        help_text=_("It ends as that day begins."),
    )


class Suspend(ShownReason):
    until = Until(required=False, help_text=_("It ends as that day begins. Leave empty for good."))


class Rename(ShownReason):
    name = forms.CharField(
        label=_("New name"), max_length=names.MAX_LENGTH, validators=[names.validate_name]
    )


class AnnulWins(ShownReason):
    days = forms.IntegerField(label=_("Days to go back"), min_value=1, max_value=365, initial=30)


class Extend(Reason):
    days = forms.IntegerField(label=_("Days to add"), min_value=1, max_value=30, initial=1)


class Banner(Reason):
    banner = Club._meta.get_field("banner").formfield(
        required=True, initial=lambda: Club.get().banner
    )
    field_order = ["banner"]


class Settings(Reason):
    name = Club._meta.get_field("name").formfield(initial=lambda: Club.get().name)
    sign_up = Club._meta.get_field("sign_up").formfield(initial=lambda: Club.get().sign_up)
    field_order = ["name", "sign_up"]


class Invite(Reason):
    note = Invitation._meta.get_field("note").formfield()
    field_order = ["note"]
