"""The players' forms. The admin's are in admin/forms.py."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.moderation import times
from games.moderation.models import MAX_TEXT, Report
from games.moderation.services import reports
from okiya_site.common.rate_limits import Limit

GUESSES = Limit("delete-account", times=5, seconds=300)


class Prose(forms.CharField):
    def __init__(self, *, rows: int, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=[("", _("Choose a reason")), *Report.Reason.choices]
    )
    text = Prose(label=_("What happened?"), rows=5, max_length=MAX_TEXT, required=False)
    field_order = ["reason", "match"]

    def offer_matches(self, reporter: User, player: User) -> None:
        """For a report from a profile. The latest in which `player` wrote is chosen at first."""
        if not (recent := reports.recent_matches(reporter, player)):
            return
        field = forms.ModelChoiceField(
            reports.shared_matches(reporter, player),
            label=_("In which match?"),
            help_text=_("The moderator will see that match and all of its chat."),
            required=False,
            initial=next((match.pk for match in recent if match.has_chat), None),
        )
        field.widget.choices = [("", _("Not in a match")), *((m.pk, _label(m)) for m in recent)]
        self.fields["match"] = field
        self.order_fields(self.field_order)


def _label(match: Any) -> str:
    words = {"game": match.terms.rules.name, "when": times.with_zone(match.started_at)}
    if match.has_chat:
        return _("%(game)s with chat, %(when)s") % words
    return _("%(game)s, %(when)s") % words


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, *, player: User) -> None:
        super().__init__(data)
        self.player = player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not GUESSES.allows(self.player.pk):
            raise ValidationError(_("Too many tries. Wait five minutes."))
        if not self.player.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))
