"""A small picture of a board, and its last move in words, for lists and for previews of links.

It is always drawn from what a spectator sees, so one picture serves everyone and can be cached.
"""

import hashlib
from collections.abc import Hashable
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.registry import entry_of
from games.matches.models import Match, Seat


class Thumbnail(NamedTuple):
    """The template draws `shapes` in a square of 400 units, with the symbols of the game's art."""

    game: str
    template: str
    shapes: Hashable = ()  # plain tuples, texts and numbers, since its `repr` names the picture
    last_move: str = ""
    last_event: int | None = None  # where that move is in the game's log, if it keeps one

    @property
    def fingerprint(self) -> str:
        """It changes with the picture, and with each release that changes the site's look."""
        drawn = repr((settings.STATIC_URL, self.game, self.template, self.shapes))
        return hashlib.sha256(drawn.encode()).hexdigest()[:16]

    @property
    def art_templates(self) -> list[str]:
        return [f"boards/{self.game}/art.svg", "matches/art.svg"]

    def svg(self) -> str:
        return render_to_string("boards/thumbnail.svg", {"thumbnail": self})


def of_match(match: Match) -> Thumbnail:
    rules, presenter = match.terms.rules, entry_of(match.game).thumbnail
    if not presenter:
        played = ngettext("%d move has been played.", "%d moves have been played.", match.steps)
        return _tokens(match.game, len(match.seats), match.to_move, played % match.steps)
    seen = rules.seen_by(match.load(), None)
    present, names = import_string(presenter), tuple(map(str, match.seats))
    thumbnail: Thumbnail = present(seen, names)
    movers = tuple(_name_at(thumbnail.last_event, seat) for seat in match.seats)
    return thumbnail if movers == names else present(seen, movers)


def _name_at(event: int | None, seat: Seat) -> str:
    """Who was playing in this seat when that happened."""
    by_stand_in = any(event in range(*span) for span in seat.stand_in_spans)
    return _("%s’s stand-in bot") % seat if by_stand_in else str(seat)


def of_game(slug: str) -> Thumbnail:
    """A picture of the game as such, which shows no position."""
    entry = entry_of(slug)
    return Thumbnail(slug, entry.cover) if entry.cover else _tokens(slug, entry.rules.seats[0])


def _tokens(slug: str, seats: int, to_move: int | None = None, last_move: str = "") -> Thumbnail:
    """For a game that draws no picture of its own: the seats' tokens, with the mover's marked."""
    width = 360 // seats
    tokens = tuple((seat, 20 + seat * width, seat == to_move) for seat in range(seats))
    return Thumbnail(slug, "boards/tokens.svg", (width, tokens), last_move)
