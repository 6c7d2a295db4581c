from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.competitions import services
from games.competitions.models import MAX_NAME, Kind
from games.ladder.ladders import Pace
from games.lobby.forms import TermsForm
from games.matches.templatetags.clocks import roughly
from games.rules.game import Game

LENGTHS = 20, 30, 45, 60, 90, 120, 180, 240, 360


class CompetitionForm(TermsForm):
    name = forms.CharField(label=pgettext_lazy("of a competition", "Name"), max_length=MAX_NAME)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    length = forms.TypedChoiceField(label=_("Duration"), coerce=int)
    seasons = forms.ChoiceField(
        choices=[("one", _("One season")), ("many", _("Season after season"))], initial="one"
    )
    entry = forms.ChoiceField(
        choices=[("all", _("Open to all")), ("link", _("By invitation link"))], initial="all"
    )

    def __init__(self, kind: str, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        self.kind = kind
        super().__init__(game, *args, **kwargs)

    def fill_fields(self) -> None:
        super().fill_fields()
        self.fields["pace"].initial = Pace.LIVE if self.kind == Kind.ARENA else Pace.CORRESPONDENCE
        self.fields["days"].initial = services.usual_days(self.game)
        seconds, self.fields["increment"].initial = self.game.live_clocks[
            0 if self.game.is_long else 1
        ]
        self.fields["minutes"].initial = seconds // 60
        self.fields["length"].initial = 180 if self.game.is_long else 60
        self._offer("length", [(n, roughly(timedelta(minutes=n))) for n in LENGTHS])
        for name, value in self.game.competition_options().items():
            self.fields[name].initial = value
        self.fields["starts_at"].help_text = (
            gettext("In your time zone, %s. Leave it empty to start it yourself.")
            % timezone.get_current_timezone_name()
        )

    @property
    def arguments(self) -> dict[str, Any]:
        """Those of `services.create`, but for the organiser."""
        given = self.cleaned_data
        return {
            "name": given["name"],
            "kind": self.kind,
            "terms": self.terms,
            "starts_at": given["starts_at"],
            "minutes": given["length"],
            "repeats": given["seasons"] == "many",
            "listed": given["entry"] == "all",
        }
