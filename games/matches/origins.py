"""The competition that arranged a match, and its name in each reader's language."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from games.rules.game import GAMES

CLUB_LEAGUE = gettext_noop("%s league")  # stored in English, and translated as it is shown


@dataclass(frozen=True)
class Origin:
    """A match that has one is compulsory, and its first seat begins."""

    name: str
    path: str
    season: int | None = None  # of a league that repeats

    def __str__(self) -> str:
        return title(self.name, self.season)


def title(name: str, season: int | None) -> str:
    """A name that an organiser wrote stays as it is. One that the site chose is translated."""
    if game := next((each for each in GAMES.values() if name == CLUB_LEAGUE % each.name), None):
        name = gettext(CLUB_LEAGUE) % game.name
    if not season:
        return name
    return gettext("%(name)s, season %(number)d") % {"name": name, "number": season}
