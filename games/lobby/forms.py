from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.ladder.ladders import Pace
from games.matches.terms import DAYS, Clock, Terms
from games.rules.game import Game

MINUTES = 1, 2, 3, 5, 10, 15, 30
INCREMENTS = 0, 1, 2, 3, 5, 10, 15, 30


class Against(models.TextChoices):
    BOT = "bot", _("A bot")
    LINK = "link", _("A friend, by link")
    PLAYER = "player", _("A player, by name")
    ANYONE = "anyone", _("Anyone, in the lobby")


class ChallengeForm(forms.Form):
    """Whatever is left out takes its default, so that one button can be a whole form."""

    against = forms.ChoiceField(choices=Against, initial=Against.BOT)
    bot = forms.ChoiceField()
    name = forms.CharField(
        label=_("Their name"),
        required=False,
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput({"list": "names", "autocomplete": "off", "autocapitalize": "none"}),
    )
    pace = forms.ChoiceField(choices=Pace, initial=Pace.LIVE)
    minutes = forms.TypedChoiceField(
        label=_("Minutes each, a game"), coerce=int, choices=[(n, n) for n in MINUTES], initial=5
    )
    increment = forms.TypedChoiceField(
        label=_("Seconds added a move"), coerce=int, choices=[(n, n) for n in INCREMENTS], initial=3
    )
    days = forms.TypedChoiceField(label=_("Time for each move"), coerce=int, initial=3)
    stakes = forms.ChoiceField(choices=[("rated", _("Rated")), ("casual", _("Casual"))])

    def __init__(self, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        self._offer("bot", [(bot.name, bot.name) for bot in game.bots])
        self._offer("days", [(n, ngettext("%d day", "%d days", n) % n) for n in DAYS])
        for option in game.options:
            self.fields[option.name] = forms.ChoiceField()
            self._offer(option.name, [(choice.value, choice.label) for choice in option.choices])
        self.fields["stakes"].initial = "rated"
        if self.is_bound:
            defaults = {name: field.initial for name, field in self.fields.items()}
            self.data = defaults | dict(self.data.items())

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
        field.initial = field.initial or choices[0][0]

    def clean(self) -> None:
        against, name = self.cleaned_data.get("against"), self.cleaned_data.get("name")
        self.opponent = None
        if against == Against.BOT and "bot" in self.cleaned_data:
            self.opponent = User.objects.get(username=self.cleaned_data["bot"], is_bot=True)
        elif against == Against.PLAYER and name is not None:
            self.opponent = User.objects.named(name).first()
            if not name:
                self.add_error("name", gettext("Whom do you want to challenge?"))
            elif not self.opponent:
                self.add_error("name", gettext("Nobody here is called “%s”.") % name)

    @property
    def option_fields(self) -> list[tuple[Any, forms.BoundField]]:
        return [(option, self[option.name]) for option in self.game.options]

    @property
    def terms(self) -> Terms:
        given = self.cleaned_data
        if given["pace"] == Pace.LIVE:
            clock = Clock(seconds=given["minutes"] * 60, increment=given["increment"])
        else:
            clock = Clock(days=given["days"])
        options = {option.name: given[option.name] for option in self.game.options}
        return Terms(self.game.slug, options, clock, rated=given["stakes"] == "rated")
