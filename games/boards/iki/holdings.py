"""What each player has, and what lies ahead for them."""

from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.scene import Scene
from games.boards.iki.sheet import categories
from games.boards.iki.year import month_name
from games.matches.rendering import Place
from games.rules.iki import closing
from games.rules.iki.calendar import next_closing, next_fire
from games.rules.iki.deck import Card
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import Asked


class Good(NamedTuple):
    icon: str
    figure: str
    label: str
    short: bool = False


class Outlook(NamedTuple):
    icon: str
    text: str
    urgent: bool
    due: bool  # the loss comes at the end of this very month


class Holdings:
    def __init__(self, scene: Scene, place: Place) -> None:
        self.scene, self.state, self.place = scene, scene.state, place
        self.seat = place.seat.number
        self.player = self.state.players[self.seat]
        self.sheet = score_sheet(self.state, self.seat)
        self.needed = closing.rice_needed(self.state, self.seat)
        self.short = closing.rice_short(self.state, self.seat)
        if self.state.asked in (Asked.STARVE, Asked.CONFIRM) and not self.state.starters:
            # In the middle of a closing, salaries are paid and some players have fed already.
            self.needed = self.short = 0

    @cached_property
    def goods(self) -> list[Good]:
        found = []
        for name in ("mon", "rice", "sandals", "lumber", "koban", "fire"):
            count = getattr(self.player.goods, name)
            good = Good(text.GOOD_ICONS[name], str(count), text.amount_text(name, count))
            if name == "rice" and self.needed:
                words = {"held": good.label, "needed": self.needed}
                label = _("%(held)s, and the next closing needs %(needed)d") % words
                good = Good(good.icon, f"{count}/{self.needed}", label, bool(self.short))
            found.append(good)
        free = self.state.free_kobun(self.seat)
        label = ngettext("%d free kobun", "%d free kobun", free) % free
        return [*found, Good("iki-kobun", str(free), label)]

    @cached_property
    def outlook(self) -> list[Outlook]:
        state, found = self.state, []
        if self.needed and (month := next_closing(state.month)):
            sentence = (
                _("%(month)s’s closing needs %(needed)d rice: %(short)d short after payday.")
                if self.short
                else _("%(month)s’s closing needs %(needed)d rice: you have enough.")
            ) % {"needed": self.needed, "month": month_name(month), "short": self.short}
            short = bool(self.short)
            found.append(Outlook("iki-rice", sentence, short, short and month == state.month))
        houses = sorted(h for h in self.scene.at_risk if state.houses[h].owner == self.seat)
        if houses and (month := next_fire(state.month)):
            words = {"month": month_name(month), "houses": ", ".join(houses)}
            sentence = _("%(month)s’s fire could take your %(houses)s.") % words
            found.append(
                Outlook("iki-fire", sentence, month - state.month < 2, month == state.month)
            )
        return found

    @property
    def summary(self) -> str:
        if self.state.asked is Asked.OVER:
            return _("Final score: %d") % self.sheet.total
        return _("If the game ended now: %d") % self.sheet.total

    @property
    def tally(self) -> list[tuple[str, int]]:
        return [row for row in zip(categories(), self.sheet, strict=True) if row[1]]

    @cached_property
    def belongings(self) -> list[tuple[str, str]]:
        player = self.player
        cards = [(text.TYPE_ICONS[card.type], self._retired(card)) for card in player.retired]
        wares = [
            (text.ware_icon(w), w.name) for w in (*player.fish, *player.pipes, *player.pouches)
        ]
        return cards + wares

    def _retired(self, card: Card) -> str:
        if card.key in self.player.spent:
            does = _("Its power is used up.")
        elif card.power:
            does = text.power_text(card.power, self.state.deck)
        else:
            does = _("Pays %s at each closing.") % text.goods_text(card.salary[-1])
        return _("%(card)s, retired. %(does)s") % {"card": card.name, "does": does}
