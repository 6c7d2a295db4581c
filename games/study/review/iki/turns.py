"""A turn that the top bot would have played otherwise, in words and on the street."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.boards.iki import advice as words
from games.boards.iki import text
from games.boards.iki.scene import Scene
from games.boards.iki.street import street
from games.boards.iki.year import month_title, slot_name
from games.matches.models import Match
from games.matches.templatetags.fragments import rendered
from games.rules.iki import advice, fire
from games.rules.iki.review import Difference
from games.rules.iki.state import Asked, State

ID = re.compile(r' id="([^"<>]*)"')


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
            Asked.STARVE: _("%s: short of rice"),
        }
        return titles.get(self.state.asked, "%s") % month_title(self.state.month)

    @property
    def gain(self) -> int:
        return round(self.difference.gain)

    @property
    def holdings(self) -> str:
        held = self._named(goods=text.goods_text(self.state.mover.goods._replace(iki=0)))
        return (_("You had %(goods)s.") if self.is_own else _("%(name)s had %(goods)s.")) % held

    @property
    def played(self) -> str:
        first, *_rest = self.difference.played
        if self.state.asked is Asked.WAY:
            yours, theirs = _("You chose %(what)s."), _("%(name)s chose %(what)s.")
            what = slot_name(first.removeprefix("way "))
        else:
            yours, theirs = _("You chose to %(what)s."), _("%(name)s chose to %(what)s.")
            what = self._contrast.played
        return (yours if self.is_own else theirs) % self._named(what=what)

    @property
    def alternative(self) -> str:
        return self._contrast.advised

    @property
    def _contrast(self) -> words.Contrast:
        return words.contrast(self.state, self.difference.played, self.difference.advice)

    @property
    def street(self) -> SafeString:
        """The board's own street, as a picture. Three share a page, so marks replace their ids."""
        names = tuple(map(str, self.match.seats))
        scene = Scene(self.state, names, fire.houses_at_risk(self.state))
        drawn = rendered("boards/iki/_street.html", get_language(), ("street", street(scene)))
        places = {"data-played": self.places_played, "data-advised": self.places_advised}

        def marks(found: re.Match[str]) -> str:
            return "".join(f" {mark}" for mark, ids in places.items() if found[1] in ids)

        return SafeString(ID.sub(marks, drawn))

    @property
    def places_played(self) -> set[str]:
        return self._places(self.difference.played)

    @property
    def places_advised(self) -> set[str]:
        moves, _motive, square = self.difference.advice
        return {f"square-{square}"} if square else self._places(moves)

    def _places(self, moves: Sequence[str]) -> set[str]:
        """The ids of the shops and houses to which a turn goes."""
        places = set()
        for _before, move, after in advice.steps(self.state, moves):
            verb, _space, target = move.partition(" ")
            if verb in ("house", "visit"):
                places.add(f"house-{target}")
            elif verb in ("square", "shop"):
                places.add(f"square-{after.mover.square}")
        return places

    def _named(self, **parts: str) -> dict[str, object]:
        return {"name": self.match.seats[self.state.seat], **parts}
