from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import timezones
from accounts.models import Push, Theme, User
from accounts.notifications.push import protocol
from games.matches import vacations
from okiya_site.common.stale_forms import KeepsNewerValues


class PreferencesForm(KeepsNewerValues, forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [("", _("The same as my browser")), *settings.LANGUAGES],
        required=False,
    )
    time_zone = forms.CharField(
        label=_("Time zone"),
        help_text=_("Used for deadlines. No reminders at night."),
        required=False,
        validators=[timezones.validate_zone],
        widget=forms.Select,
    )

    class Meta:
        model = User
        fields = [
            "language",
            "theme",
            "sound",
            "confirm_moves",
            "hints",
            "search_alerts",
            "time_zone",
            "night_starts",
            "mailing",
            "digest_hour",
        ]
        widgets = {"theme": forms.RadioSelect, "mailing": forms.RadioSelect}
        labels = {
            "confirm_moves": _("Confirm each move"),
            "search_alerts": _("Tell me when someone wants to play"),
            "night_starts": _("Your night hours"),
            "digest_hour": _("Send the daily e-mail at"),
        }
        help_texts = {
            "sound": _("A quiet sound for each move."),
            "confirm_moves": _("Ask me to confirm each move before it is played."),
            "hints": _("In Okiya, point at a tile to see what your opponent could take next."),
            "search_alerts": _("At most one notice every two hours, and none at night."),
            "night_starts": _(
                "You get no reminders in these hours. In matches with 4, 8 or 12 hours per turn, "
                "your clock stops too."
            ),
        }

    def __init__(self, data: Any = None, *, player: User) -> None:
        # Not bound to the player, whom validation would change before anything is saved.
        super().__init__(data, initial=forms.model_to_dict(player, self.Meta.fields))
        names = sorted({*timezones.places(), "UTC", player.time_zone} - {""})
        choices: list[tuple[str, Any]] = [(name, name.replace("_", " ")) for name in names]
        if not player.time_zone:
            choices.insert(0, ("", _("Not known yet (UTC)")))
        self.fields["time_zone"].widget.choices = choices
        self.fields["night_starts"].required = False  # a page from an earlier release lacks it
        if not settings.SENDS_MAIL:
            del self.fields["mailing"], self.fields["digest_hour"]

    def clean_language(self) -> Any:
        if "language" not in self.data:  # a page from an earlier release lacks it
            return self.initial["language"]
        return self.cleaned_data["language"]

    def clean_time_zone(self) -> Any:
        # The browser may have told us the zone since the page was drawn.
        return self.cleaned_data["time_zone"] or self.initial["time_zone"]

    def clean_night_starts(self) -> Any:
        chosen = self.cleaned_data["night_starts"]
        return self.initial["night_starts"] if chosen == "" else chosen


class PushKindsForm(KeepsNewerValues, forms.ModelForm[User]):
    class Meta:
        model = User
        labels = {f"push_{kind}": label for kind, label in Push.Kind.choices}
        fields = list(labels)

    def __init__(self, data: Any = None, *, player: User) -> None:
        super().__init__(data, initial=forms.model_to_dict(player, self.Meta.fields))


class SubscriptionForm(forms.Form):
    """A browser's push subscription. Its keys are tried now, so that no worker trips on them."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?$")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?$")

    def clean(self) -> None:
        if not self.errors and not protocol.can_encrypt_for(**self.cleaned_data):
            raise forms.ValidationError("That is not a subscription.")


def _switch() -> forms.Field:
    return forms.TypedChoiceField(choices=[("true", ""), ("false", "")], coerce="true".__eq__)


class SomePreferencesForm(forms.Form):
    """Whichever of these a page's script sends."""

    theme = forms.ChoiceField(choices=Theme)
    sound = _switch()
    hints = _switch()
    confirm_moves = _switch()
    time_zone = forms.CharField(validators=[timezones.validate_zone])

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields = {name: field for name, field in self.fields.items() if name in data}


class VacationForm(forms.Form):
    days = forms.IntegerField(
        label=_("Number of days"), min_value=1, max_value=vacations.ALLOWANCE.days
    )
