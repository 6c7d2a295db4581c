"""A turn that the top bot would have played otherwise, in words and pictures."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import advice as words
from games.boards.iki import text, thumbnail
from games.boards.iki.year import month_name, slot_name
from games.boards.thumbnails import Thumbnail
from games.matches.models import Match
from games.rules.iki import advice
from games.rules.iki.bots import BANTO
from games.rules.iki.review import Difference
from games.rules.iki.state import Asked, State


class Picture(NamedTuple):
    caption: str
    thumbnail: Thumbnail


class ShownTurn(NamedTuple):
    match: Match
    state: State  # as the player saw it
    difference: Difference
    is_own: bool

    @property
    def title(self) -> str:
        titles = {
            Asked.STARTER: _("%s: the first card"),
            Asked.STARTER_HOUSE: _("%s: the first card"),
            Asked.WAY: _("%s: how far to walk"),
            Asked.STARVE: _("%s: feeding"),
        }
        return titles.get(self.state.asked, "%s") % month_name(self.state.month)

    @property
    def gain(self) -> int:
        return round(self.difference.gain)

    @property
    def holdings(self) -> str:
        held = self._named(goods=text.goods_text(self.state.mover.goods._replace(iki=0)))
        return (_("You had %(goods)s.") if self.is_own else _("%(name)s had %(goods)s.")) % held

    @property
    def played(self) -> str:
        first, *_rest = moves = self.difference.played
        if self.state.asked is Asked.WAY:
            yours, theirs = _("You chose %(what)s."), _("%(name)s chose %(what)s.")
            what = slot_name(first.removeprefix("way "))
        else:
            yours, theirs = _("You chose to %(what)s."), _("%(name)s chose to %(what)s.")
            what = words.deeds(self.state, moves)
        return (yours if self.is_own else theirs) % self._named(what=what)

    @property
    def alternative(self) -> str:
        return words.whole_turn(self.state, self.difference.advice)

    @property
    def pictures(self) -> list[Picture]:
        """The street after each of the two turns or, if they look alike, before either."""
        own, better = self._after(self.difference.played), self._after(self.difference.advice.moves)
        if own.shapes == better.shapes:
            return [Picture(_("The street at the time"), self._after(()))]
        return [Picture(_("As played"), own), Picture(_("As %s would") % BANTO.name, better)]

    def _after(self, moves: Sequence[str]) -> Thumbnail:
        """Without the earlier log, so that only this turn is marked."""
        names = tuple(map(str, self.match.seats))
        return thumbnail.of_state(advice.outcome(self.state.but(log=()), moves), names)

    def _named(self, **parts: str) -> dict[str, object]:
        return {"name": self.match.seats[self.state.seat], **parts}
