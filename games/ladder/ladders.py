"""There is one ladder for each game and pace."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.game import GAMES


class Pace(models.TextChoices):
    LIVE = "live", gettext_lazy("Live")
    CORRESPONDENCE = "correspondence", gettext_lazy("Correspondence")


@dataclass(frozen=True)
class Ladder:
    game: str
    pace: Pace

    @property
    def slug(self) -> str:
        return f"{self.game}-{self.pace}"

    def __str__(self) -> str:
        return _("%(game)s · %(pace)s") % {"game": GAMES[self.game].name, "pace": self.pace.label}


LADDERS = {each.slug: each for each in (Ladder(game, pace) for game in GAMES for pace in Pace)}
DEFAULT_LADDER = next(iter(LADDERS.values()))
