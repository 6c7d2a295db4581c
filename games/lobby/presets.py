"""The tables that quick pairing offers. They are rated, with a game's default options."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.matches.terms import Clock, Terms
from games.rules.registry import GAMES

CLOCKS = {
    "fast": (_("Fast"), Clock(60, 2)),
    "steady": (_("Steady"), Clock(180, 3)),
    "unhurried": (_("Unhurried"), Clock(600, 5)),
    "daily": (_("Correspondence"), Clock(days=3)),
}


@dataclass(frozen=True)
class Preset:
    slug: str
    name: Promise
    terms: Terms
    seats: int


PRESETS = {
    preset.slug: preset
    for preset in (
        Preset(
            f"{game.slug}-{slug}",
            name,
            Terms(game.slug, game.clean_options({}), clock, rated=True),
            game.seats[0],
        )
        for game in GAMES.values()
        for slug, (name, clock) in CLOCKS.items()
    )
}
