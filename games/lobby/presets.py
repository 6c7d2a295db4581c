"""The terms that quick pairing offers. They are rated, and most have a game's default options."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.matches.terms import Terms, TimeControl
from games.rules.game import GAMES, Game

LIVE_NAMES = {"fast": _("Fast"), "steady": _("Medium"), "unhurried": _("Slow")}
LIVE_GATHERING, CORRESPONDENCE_GATHERING = timedelta(seconds=10), timedelta(seconds=30)


@dataclass(frozen=True, eq=False)  # each is made once, and hashing its name would translate it
class Preset:
    slug: str
    name: Promise
    terms: Terms
    seats: int
    spare_seats: int = 0  # which are filled too if that many are waiting

    @property
    def most_seats(self) -> int:
        return self.seats + self.spare_seats

    @property
    def gathering_time(self) -> timedelta:
        """How long enough players wait for more. Without it, two would always be paired first."""
        if not self.spare_seats:
            return timedelta()
        return LIVE_GATHERING if self.terms.is_live else CORRESPONDENCE_GATHERING


def _presets(game: Game[Any]) -> list[Preset]:
    seats, spare = game.seats[0], len(game.seats) - 1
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
            spare,
        )
        for slug, name, clock in clocks
    ]
    for option, choice in game.queued_choices:
        options = game.clean_options({option: choice.value})
        terms = Terms(game.slug, options, TimeControl(*game.usual_clock), rated=True)
        presets.append(Preset(f"{game.slug}-{choice.value}", _(choice.label), terms, seats, spare))
    return presets


PRESETS = {preset.slug: preset for game in GAMES.values() for preset in _presets(game)}
