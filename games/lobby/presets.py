"""The terms that quick pairing offers. They are rated, and most have a game's default options."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.matches.terms import Terms, TimeControl
from games.rules.game import GAMES, Game

LIVE_NAMES = {"fast": _("Fast"), "steady": _("Steady"), "unhurried": _("Unhurried")}


@dataclass(frozen=True, eq=False)  # each is made once, and hashing its name would translate it
class Preset:
    slug: str
    name: Promise
    terms: Terms
    seats: int


def _presets(game: Game[Any]) -> list[Preset]:
    seats = game.seats[0]  # the fewest seats fill soonest
    live = zip(LIVE_NAMES.items(), game.live_clocks, strict=True)
    clocks = [(slug, name, TimeControl(*clock)) for (slug, name), clock in live]
    clocks.append(("hours", _("Nights do not count"), TimeControl(hours=8)))
    clocks.append(
        ("daily", _("Correspondence"), TimeControl(days=1 if game.turns_each(seats) else 3))
    )
    presets = [
        Preset(
            f"{game.slug}-{slug}",
            name,
            Terms(game.slug, game.clean_options({}), clock, rated=True),
            seats,
        )
        for slug, name, clock in clocks
    ]
    for option, choice in game.queued_choices:
        options = game.clean_options({option: choice.value})
        terms = Terms(game.slug, options, TimeControl(*game.usual_clock), rated=True)
        presets.append(Preset(f"{game.slug}-{choice.value}", _(choice.label), terms, seats))
    return presets


PRESETS = {preset.slug: preset for game in GAMES.values() for preset in _presets(game)}
