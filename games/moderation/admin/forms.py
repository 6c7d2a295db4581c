"""The measures' forms. Their fields are named for their services' arguments."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField
from accounts.models import Club
from games.moderation.forms import Prose
from okiya_site.common.stale_forms import KeepsNewerValues

MAX_REASON = 500
LONGEST = timedelta(days=3653)
ENDS = format_lazy(
    _("It ends at the start of that day (00:00), in your time zone ({zone})."),
    zone=lazy(timezone.get_current_timezone_name, str)(),
)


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
    reason = _reason(_("It goes in the moderation log, which only moderators see."))


class ShownReason(forms.Form):
    reason = _reason(_("The player sees this, but not who wrote it."))


class Note(forms.Form):
    reason = _reason(_("What you found, and what you did. Only moderators see it."), _("Note"))


class Mute(ShownReason):
    until = Until(
        initial=lambda: timezone.localdate() + timedelta(days=7),
        help_text=ENDS,
    )


class Suspend(ShownReason):
    until = Until(
        required=False,
        help_text=format_lazy("{} {}", ENDS, _("Leave it empty to suspend them with no end date.")),
    )


class Rename(ShownReason):
    name = NameField(
        label=_("New name"), max_length=names.MAX_LENGTH, validators=[names.validate_name]
    )


class AnnulWins(ShownReason):
    days = forms.IntegerField(label=_("How many days back"), min_value=1, max_value=365, initial=30)


class AnnulBetween(Reason):
    days = forms.IntegerField(
        label=_("How many days back"),
        min_value=1,
        max_value=LONGEST.days,
        required=False,
        help_text=_("Leave this empty to annul them all."),
    )


class Extend(Reason):
    days = forms.IntegerField(label=_("Days to add"), min_value=1, max_value=30, initial=1)
    to_move = forms.IntegerField(required=False, widget=forms.HiddenInput)


class Correct(Reason):
    """It has a field for the place of each of `initial["players"]`."""

    def __init__(self, data: Any = None, *, initial: dict[str, Any]) -> None:
        super().__init__(data)
        players, ranks = initial["players"], initial["ranks"]
        self.places = [f"place_{seat}" for seat in range(len(players))]
        for seat, name in enumerate(self.places):
            self.fields[name] = forms.IntegerField(
                label=str(players[seat]),
                min_value=1,
                max_value=len(players),
                initial=ranks[seat] if ranks else None,
            )
        self.order_fields(self.places)

    def clean(self) -> dict[str, Any]:
        places = [self.cleaned_data.pop(name, None) for name in self.places]
        return self.cleaned_data | {"places": places}


class Banner(Reason):
    banner = Club._meta.get_field("banner").formfield(required=True)
    field_order = ["banner"]


class Settings(KeepsNewerValues, forms.Form):
    name = Club._meta.get_field("name").formfield()
    welcome = Prose(
        label=_("Welcome text"),
        rows=4,
        max_length=Club._meta.get_field("welcome").max_length,
        required=False,
        help_text=_("A few sentences about your club, for the home page and for invitations."),
    )
    language = Club._meta.get_field("language").formfield(
        required=False,
        help_text=_(
            "Invitations are written in it. It is also for people whose browser asks for a "
            "language that the site does not have."
        ),
    )
    sign_up = Club._meta.get_field("sign_up").formfield(
        help_text=_("Visitors can play as guests only while sign-up is open to anyone.")
    )
    private = Club._meta.get_field("private").formfield(
        help_text=_(
            "Only members who have logged in can see the site, and there are no guests. If sign-up "
            "is open to anyone, anyone can still become a member and see it."
        )
    )
    organisers = Club._meta.get_field("organisers").formfield(required=False)
    reason = Prose(
        label=_("Note for the log"),
        rows=2,
        max_length=MAX_REASON,
        required=False,
        help_text=_("Optional. Only moderators see it."),
    )

    def clean(self) -> dict[str, Any]:
        """Only what is to change, so that a save at the same moment keeps its part too."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name == "reason" or (value != self.initial[name] and self._was_asked(name))
        }

    def _was_asked(self, name: str) -> bool:
        """A page from an older release lacks some fields, and they stay as they are."""
        if name == "private":  # an empty box is not sent, but its page also has the language
            return name in self.data or "language" in self.data
        return name in self.data and (name == "welcome" or bool(self.data[name]))
