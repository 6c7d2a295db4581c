from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField
from accounts.models import User
from games.ladder.ladders import Pace
from games.matches.terms import DAYS, HOURS, Length, Terms, TimeControl
from games.rules.game import Game

MINUTES = 1, 2, 3, 5, 10, 15, 20, 30, 40, 60
INCREMENTS = 0, 1, 2, 3, 5, 10, 15, 20, 30, 60


class Against(models.TextChoices):
    BOT = "bot", _("A bot")
    LINK = "link", _("A friend, by link")
    PLAYER = "player", _("A player, by name")
    ANYONE = "anyone", _("Anyone, in the lobby")


def _turn_clock(choice: str) -> TimeControl:
    """Read a number of days, such as "3", or of hours, such as "8h"."""
    number = int(choice.removesuffix("h"))
    return TimeControl(hours=number) if choice.endswith("h") else TimeControl(days=number)


class TermsForm(forms.Form):
    """Whatever is left out takes its default, so that one button can be a whole form."""

    pace = forms.ChoiceField(choices=Pace, initial=Pace.LIVE)
    minutes = forms.TypedChoiceField(
        label=_("Minutes per player"), coerce=int, choices=[(n, n) for n in MINUTES]
    )
    increment = forms.TypedChoiceField(
        label=_("Seconds added per turn"), coerce=int, choices=[(n, n) for n in INCREMENTS]
    )
    days = forms.TypedChoiceField(
        label=_("Time for each turn"),
        help_text=_("With 4, 8 or 12 hours, each player’s clock stops at night."),
        coerce=_turn_clock,
        initial=3,
    )
    stakes = forms.ChoiceField(choices=[("rated", _("Rated")), ("casual", _("Casual"))])

    def __init__(self, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        self.fill_fields()
        if self.is_bound:
            defaults = {name: field.initial for name, field in self.fields.items()}
            self.data = defaults | dict(self.data.items())

    def fill_fields(self) -> None:
        """Give the fields the choices and defaults that suit the game."""
        seconds, self.fields["increment"].initial = self.game.usual_clock
        self.fields["minutes"].initial = seconds // 60
        hours = [(f"{n}h", ngettext("%d hour", "%d hours", n) % n) for n in HOURS]
        self._offer("days", [*hours, *((n, ngettext("%d day", "%d days", n) % n) for n in DAYS)])
        for option in self.game.options:
            self.fields[option.name] = forms.ChoiceField()
            self._offer(option.name, [(choice.value, choice.label) for choice in option.choices])
        self.fields["stakes"].initial = "rated"

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
        field.initial = field.initial or choices[0][0]

    @property
    def option_fields(self) -> list[tuple[Any, forms.BoundField]]:
        return [(option, self[option.name]) for option in self.game.options]

    @property
    def terms(self) -> Terms:
        given = self.cleaned_data
        if given["pace"] == Pace.LIVE:
            clock = TimeControl(seconds=given["minutes"] * 60, increment=given["increment"])
        else:
            clock = given["days"]
        options = {option.name: given[option.name] for option in self.game.options}
        return Terms(self.game.slug, options, clock, rated=given["stakes"] == "rated")


class StartForm(forms.Form):
    bot = forms.CharField(required=False, empty_value=None, max_length=names.MAX_LENGTH)
    seated = forms.IntegerField(required=False)  # as the maker's page showed it


class ChallengeForm(TermsForm):
    against = forms.ChoiceField(choices=Against, initial=Against.BOT)
    bot = forms.ChoiceField()
    seats = forms.TypedChoiceField(coerce=int)
    bots = forms.TypedChoiceField(coerce=int)  # beside other people
    name = NameField(
        label=_("Their name"),
        required=False,
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput({"list": "names", "autocomplete": "off"}),
    )

    def fill_fields(self) -> None:
        super().fill_fields()
        game = self.game
        self._offer("bot", [(bot.name, bot.name) for bot in game.bots])
        self._offer("seats", [(str(n), str(n)) for n in game.seats])
        if not self.is_bound and self["against"].value() != Against.BOT:
            # The largest table can start with any number, so it is the likeliest to start.
            self.fields["seats"].initial = str(game.seats[-1])
        none = pgettext("number of bots", "None")
        self._offer("bots", [(str(n), str(n) if n else none) for n in range(game.seats[-1] - 1)])
        if len(game.seats) > 1:
            self.fields["name"] = forms.CharField(
                label=_("Their names"),
                required=False,
                max_length=100,
                help_text=_(
                    "Separate the names with commas. You get a link for any seats that are left."
                ),
            )

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        places = given["seats"] - 1
        bots = places if given["against"] == Against.BOT else given["bots"]
        people = self._named(given["name"]) if given["against"] == Against.PLAYER else []
        free = places - bots - len(people)
        if free < 0 or (bots == places and given["against"] != Against.BOT):
            self.add_error(None, gettext("That is more players than there are seats."))
        bot = User.objects.get(username=given["bot"], is_bot=True)
        self.opponents: list[User | None] = [*people, *[None] * free, *[bot] * bots]

    def _named(self, typed: str) -> list[User]:
        found = {name: User.objects.named(name).first() for name in names.split(typed)}
        if not found:
            self.add_error("name", gettext("Who do you want to challenge?"))
        for name in (name for name, player in found.items() if not player):
            self.add_error("name", gettext("Nobody here is called “%s”.") % name)
        return [player for player in found.values() if player]

    @property
    def length(self) -> Length | None:
        """How long the match would take by correspondence, even if other fields are unfinished."""
        try:
            seats, bots, clock = (
                self.fields[name].clean(self[name].value()) for name in ("seats", "bots", "days")
            )
        except forms.ValidationError:
            return None
        people = 1 if self["against"].value() == Against.BOT else seats - bots
        return Terms(self.game.slug, {}, clock, rated=False).length(seats, people)
