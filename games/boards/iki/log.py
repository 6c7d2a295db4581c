"""The game's events in words."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.scene import Scene
from games.boards.iki.year import month_name, slot_name
from games.rules.iki.board import SHOP_AT
from games.rules.iki.deck import Shop
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING

UNTOLD = Kind.MONTH, Kind.REVEAL, Kind.END
TURN_ENDS = Kind.END, Kind.WAY
ICONS = {Kind.FIRE: "iki-fire", Kind.FIRE_PASSES: "iki-fire", Kind.CLOSING: "iki-closing"}
MOST_SPOKEN = 8


class Entry(NamedTuple):
    icon: str
    text: str


class Log:
    """This month and the last, and further back only if the viewer has not played since."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.events = scene, scene.state.log

    @cached_property
    def news_from(self) -> int | None:
        """Where the viewer's last turn ended, while they are still playing."""
        display = self.scene.display
        if not (display.may_act and display.at_present):
            return None
        ends = (
            index
            for index, event in enumerate(self.events, 1)
            if event.kind is Kind.END and event.seat == self.scene.viewer
        )
        return max(ends, default=None)

    @property
    def parts(self) -> list[tuple[str, list[Entry], bool]]:
        """Each with its title, and whether it is news to the viewer."""
        cut = len(self.events) if self.news_from is None else self.news_from
        older = (event for event in self.events[:cut] if event.month >= self.scene.state.month - 1)
        parts = [
            (month_name(month), self._entries(events), False)
            for month, events in groupby(older, lambda event: event.month)
        ]
        parts.append((_("Since your last turn"), self._entries(self.events[cut:]), True))
        return [part for part in parts if part[1]]

    @property
    def latest(self) -> str:
        """What the last player to act did, and what came of it."""
        told = [i for i, event in enumerate(self.events) if event.kind not in UNTOLD]
        ends = (i for i in range(told[-1] if told else 0) if self.events[i].kind in TURN_ENDS)
        entries = self._entries(self.events[max(ends, default=-1) + 1 :])
        return " ".join(entry.text for entry in entries[:MOST_SPOKEN])

    def _entries(self, events: Iterable[Event]) -> list[Entry]:
        return [
            Entry(ICONS.get(event.kind) or f"token-{event.seat}", told)
            for event in events
            if event.kind not in UNTOLD and (told := sentence(self.scene, event))
        ]


def sentence(scene: Scene, event: Event) -> str:
    """Empty for what is not worth telling."""
    state, kind = scene.state, event.kind
    words = {
        "name": "" if event.seat is None else scene.names[event.seat],
        "house": event.house,
        "what": event.what,
        "number": event.number,
        "paid": text.goods_text(event.paid) if event.paid != NOTHING else _("nothing"),
        "took": text.goods_text(event.took) if event.took != NOTHING else _("nothing"),
    }
    if event.card:
        is_ware = kind is Kind.SHOP
        words["card"] = (
            state.deck.wares[event.card].name if is_ware else scene.card_name(event.card)
        )
    match kind:
        case Kind.WAY:
            words["what"] = slot_name(event.what)
        case Kind.MOVE:
            words["what"] = text.shop_name(SHOP_AT[int(event.what)])
        case Kind.SHOP:
            words["what"] = text.shop_name(Shop(event.what))
        case Kind.VISIT:
            words["what"] = scene.names[event.number]
        case Kind.FIRE_SPARES:
            words["what"] = scene.card_name(event.what)
    return _wording(event) % words


def _wording(event: Event) -> str:
    paid, took = event.paid != NOTHING, event.took != NOTHING
    match event.kind:
        case Kind.DRAFT:
            return _("%(name)s began with the %(card)s in %(house)s.")
        case Kind.WAY:
            return _("%(name)s chose %(what)s.")
        case Kind.INCOME:
            return _("%(name)s took %(took)s as income.")
        case Kind.HIRE if took:
            return _("%(name)s hired the %(card)s into %(house)s for %(paid)s, gaining %(took)s.")
        case Kind.HIRE:
            return _("%(name)s hired the %(card)s into %(house)s for %(paid)s.")
        case Kind.MOVE if paid:
            return _("%(name)s walked to the %(what)s, using %(paid)s.")
        case Kind.MOVE:
            return _("%(name)s walked to the %(what)s.")
        case Kind.LAP:
            return _("%(name)s crossed the start line.")
        case Kind.SHOP if event.card:
            return _("%(name)s bought the %(card)s for %(paid)s.")
        case Kind.SHOP if paid and took:
            return _("%(name)s paid %(paid)s for %(took)s.")
        case Kind.SHOP if took:
            return _("%(name)s took %(took)s.")
        case Kind.SHOP:
            return _("%(name)s paid %(paid)s at the %(what)s.")
        case Kind.VISIT if paid and took:
            return _("%(name)s visited %(what)s’s %(card)s, and paid %(paid)s for %(took)s.")
        case Kind.VISIT if took:
            return _("%(name)s visited %(what)s’s %(card)s, and took %(took)s.")
        case Kind.VISIT:
            return _("%(name)s visited %(what)s’s %(card)s, and paid %(paid)s.")
        case Kind.GROW:
            return _("%(name)s’s %(card)s grew to level %(number)d.")
        case Kind.RETIRE:
            return _("%(name)s’s %(card)s retired.")
        case Kind.SWAP:
            return _("%(name)s moved the %(card)s from %(what)s to %(house)s.")
        case Kind.BUILD:
            return _("%(name)s built the %(card)s in %(house)s for %(paid)s.")
        case Kind.SCORE:
            return _("%(name)s finished with %(number)d IKI.")
    return _month_end_wording(event)


def _month_end_wording(event: Event) -> str:
    match event.kind:
        case Kind.FIRE:
            return _("A fire of strength %(number)d broke out in nagaya %(what)s.")
        case Kind.FIRE_PASSES:
            return _("It passed through %(house)s, which was empty.")
        case Kind.FIRE_BURNS:
            return _("%(name)s’s %(card)s burnt: fire power %(what)s against %(number)d.")
        case Kind.FIRE_STOPS:
            return _("%(name)s stopped it at the %(card)s: fire power %(what)s against %(number)d.")
        case Kind.FIRE_SPARES:
            return _("%(name)s’s %(card)s was saved by the %(what)s.")
        case Kind.CLOSING:
            return _("The season closed.")
        case Kind.SALARY:
            return _("%(name)s’s %(card)s paid %(took)s.")
        case Kind.NAGAYA:
            return _("%(name)s’s %(card)s in %(house)s scored a nagaya bonus of %(took)s.")
        case Kind.FEED if event.number:
            return _("%(name)s was %(number)d rice short.")
        case Kind.FEED if event.paid != NOTHING:
            return _("%(name)s paid %(paid)s, and fed everyone.")
        case Kind.STARVE:
            return _("%(name)s’s %(card)s went unfed, and left the game.")
    return ""
