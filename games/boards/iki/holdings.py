"""What each player has, and what lies ahead for them."""

from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.iki.scene import Scene, classes
from games.boards.iki.sheet import categories
from games.boards.iki.year import month_name, slot_name
from games.rules.iki import closing
from games.rules.iki.calendar import is_fire_near, next_closing, next_fire
from games.rules.iki.deck import Card, Deck, Ware
from games.rules.iki.scoring import ScoreSheet, score_sheet
from games.rules.iki.state import Asked, State


class Good(NamedTuple):
    name: str  # a field of Goods, or "kobun" for the free ones
    held: int
    needed: int = 0  # at the next closing
    short: bool = False

    @property
    def icon(self) -> str:
        return "iki-kobun" if self.name == "kobun" else text.GOOD_ICONS[self.name]

    @property
    def label(self) -> str:
        if self.name == "kobun":
            return ngettext("%d free worker", "%d free workers", self.held) % self.held
        held = text.amount_text(self.name, self.held)
        if not self.needed:
            return held
        words = {"held": held, "needed": self.needed}
        return _("%(held)s, with %(needed)d needed next payday") % words


class Caution(NamedTuple):
    icon: str
    text: str
    urgent: bool
    due: bool  # the loss comes at the end of this very month


class Outlook(NamedTuple):
    """What the next closing and the next fire hold for the viewer."""

    today: int
    rice_needed: int
    rice_short: int
    at_risk: tuple[str, ...]  # the names of cards and buildings

    @property
    def cautions(self) -> list[Caution]:
        found = []
        if self.rice_needed and (month := next_closing(self.today)):
            short = bool(self.rice_short)
            sentence = (
                _("After %(month)s you need %(needed)d rice. You will be %(short)d short.")
                if short
                else _("After %(month)s you need %(needed)d rice. You will have enough.")
            ) % {"needed": self.rice_needed, "month": month_name(month), "short": self.rice_short}
            found.append(Caution("iki-rice", sentence, short, short and month == self.today))
        if self.at_risk and (month := next_fire(self.today)):
            words = {"month": month_name(month), "cards": get_text_list([*self.at_risk], _("or"))}
            sentence = _("The fire after %(month)s could burn your %(cards)s.") % words
            is_near = is_fire_near(self.today)
            found.append(Caution("iki-fire", sentence, is_near, month == self.today))
        return found


class Belongings(NamedTuple):
    """What a player keeps off the street."""

    deck: Deck
    retired: tuple[Card, ...]
    spent: tuple[str, ...]
    wares: tuple[Ware, ...]

    @property
    def listed(self) -> list[tuple[str, str]]:
        """An icon and some words for each."""
        cards = [(text.TYPE_ICONS[card.type], self._retired(card)) for card in self.retired]
        return cards + [(text.ware_icon(ware), name_of(ware)) for ware in self.wares]

    def _retired(self, card: Card) -> str:
        if card.key in self.spent:
            does = _("Its power is used up.")
        elif card.power:
            does = text.power_text(card.power, self.deck)
        else:
            does = _("Pays %s each payday.") % text.goods_text(card.salary[-1])
        return _("%(card)s, retired. %(does)s") % {"card": name_of(card), "does": does}


class Reckoning(NamedTuple):
    """What a player would score if the game ended now, and from what."""

    seat: int
    score: ScoreSheet
    is_final: bool
    belongings: Belongings

    @property
    def summary(self) -> str:
        if self.is_final:
            return _("Final score: %d") % self.score.total
        return _("If the game ended now: %d") % self.score.total

    @property
    def tally(self) -> list[tuple[str, int]]:
        return [row for row in zip(categories(), self.score, strict=True) if row[1]]


class Holdings(NamedTuple):
    goods: tuple[Good, ...]
    reckoning: Reckoning
    slot: str | None  # this month's Way of Life
    outlook: Outlook | None = None  # only the viewer's own is shown

    @property
    def steps(self) -> str:
        return slot_name(self.slot) if self.slot else ""


class Standing(NamedTuple):
    """A player in brief, for a screen that has no room for more."""

    seat: int
    name: str
    score: int  # if the game ended now
    leads: bool
    mine: bool
    moving: bool

    @property
    def marks(self) -> str:
        return f"owner-{self.seat} {classes(mine=self.mine, moving=self.moving)}".strip()


def holdings(scene: Scene, seat: int) -> Holdings:
    state, player = scene.state, scene.state.players[seat]
    wares = (*player.fish, *player.pipes, *player.pouches)
    belongings = Belongings(state.deck, player.retired, player.spent, wares)
    reckoning = Reckoning(seat, score_sheet(state, seat), state.asked is Asked.OVER, belongings)
    return Holdings(_goods(state, seat), reckoning, player.slot)


def outlook(scene: Scene, seat: int) -> Outlook:
    state = scene.state
    tenants = (state.houses[house] for house in sorted(scene.at_risk))
    at_risk = (name_of(tenant.card) for tenant in tenants if tenant.owner == seat)
    return Outlook(state.month, *_rice(state, seat), tuple(at_risk))


def _rice(state: State, seat: int) -> tuple[int, int]:
    """How much the next closing needs, and how much of that would be lacking."""
    if closing.is_feeding(state):
        # In the middle of a closing, salaries are paid and some players have fed already.
        return 0, 0
    return closing.rice_needed(state, seat), closing.rice_short(state, seat)


def _goods(state: State, seat: int) -> tuple[Good, ...]:
    held, (rice_needed, rice_short) = state.players[seat].goods, _rice(state, seat)
    return (
        Good("mon", held.mon),
        Good("rice", held.rice, rice_needed, bool(rice_short)),
        Good("sandals", held.sandals),
        Good("lumber", held.lumber),
        Good("koban", held.koban),
        Good("fire", held.fire),
        Good("kobun", state.free_kobun(seat)),
    )
