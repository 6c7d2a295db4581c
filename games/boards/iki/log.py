"""The game's events in words."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.caching import cache_per_language
from games.boards.iki.scene import Names, Scene
from games.boards.iki.year import month_name, slot_name
from games.rules.iki.board import SHOP_AT
from games.rules.iki.deck import Deck, Shop
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING

UNTOLD = {Kind.MONTH, Kind.REVEAL, Kind.END}
TURN_ENDS = {Kind.END, Kind.WAY}
BREAKS = {*TURN_ENDS, Kind.MONTH}
ICONS = {Kind.FIRE: "iki-fire", Kind.FIRE_PASSES: "iki-fire", Kind.CLOSING: "iki-closing"}
MOST_SPOKEN = 8


class Turn(NamedTuple):
    """The log grows by turns, so that a click renders and sends the lines of one turn at most."""

    events: tuple[Event, ...]
    names: Names
    deck: Deck

    @property
    def lines(self) -> list[tuple[str, str]]:
        """An icon and a sentence for each event."""
        return [
            (ICONS.get(event.kind) or f"token-{event.seat}", sentence(event, self.names, self.deck))
            for event in self.events
        ]


class Section(NamedTuple):
    month: int | None  # None for what is news to the viewer, in whichever months
    turns: tuple[Turn, ...]

    @property
    def title(self) -> str:
        return month_name(self.month) if self.month else _("Since your last turn")


class Log:
    """This month and the last, which always reaches back to each player's latest turn."""

    def __init__(self, scene: Scene) -> None:
        self.names, self.deck, self.events = scene.names, scene.state.deck, scene.state.log
        first = bisect_left(self.events, scene.state.month - 1, key=lambda event: event.month)
        self.turns: dict[int, Turn] = {}  # by where each begins among the events
        breaks = [i for i, e in enumerate(self.events[first:], first + 1) if e.kind in BREAKS]
        for start, end in pairwise([first, *breaks, len(self.events)]):
            if told := tuple(filter(is_told, self.events[start:end])):
                self.turns[start] = Turn(told, self.names, self.deck)

    def end_of_last_turn(self, seat: int, by_plan: int = 0) -> int | None:
        """How many events there were when this player last confirmed a turn, if they have.

        The latest `by_plan` turns were confirmed in their absence, and so are news to them.
        """
        for index in reversed(range(len(self.events))):
            event = self.events[index]
            if event.seat == seat and event.kind is Kind.END:
                if not by_plan:
                    return index + 1
                by_plan -= 1
        return None

    def sections(self, news_from: int | None) -> list[Section]:
        """One for each month, and one for all that has happened from `news_from` on."""
        by_month: dict[int | None, list[Turn]] = {}
        for start, turn in self.turns.items():
            is_news = news_from is not None and start >= news_from
            by_month.setdefault(None if is_news else turn.events[0].month, []).append(turn)
        return [Section(month, tuple(turns)) for month, turns in by_month.items()]

    @property
    def latest(self) -> str:
        """What the last player to act did, and what came of it."""
        events: list[Event] = []
        for event in reversed(self.events):
            if events and event.kind in TURN_ENDS:
                break
            if event.kind not in UNTOLD:
                events.append(event)
        told = [event for event in reversed(events) if is_told(event)]
        return _sentences(tuple(told[:MOST_SPOKEN]), self.names, self.deck)


@cache_per_language(64)
def _sentences(events: tuple[Event, ...], names: Names, deck: Deck) -> str:
    return " ".join(sentence(event, names, deck) for event in events)


def is_told(event: Event) -> bool:
    """Whether it is worth a sentence. A player with nobody to feed is not."""
    if event.kind is Kind.FEED:
        return bool(event.number) or event.paid != NOTHING
    return event.kind not in UNTOLD


@cache_per_language(4096)
def sentence(event: Event, names: Names, deck: Deck) -> str:
    """What happened, for an event that `is_told`."""
    words = {
        "name": "" if event.seat is None else names[event.seat],
        "house": event.house,
        "what": event.what,
        "number": event.number,
        "paid": text.goods_text(event.paid),
        "took": text.goods_text(event.took),
    }
    if event.card and event.kind is Kind.SHOP:
        words["card"] = deck.wares[event.card].name
    elif event.card:
        words["card"] = deck.faces[event.card].name
    match event.kind:
        case Kind.WAY:
            words["what"] = slot_name(event.what)
        case Kind.MOVE:
            words["what"] = text.shop_name(SHOP_AT[int(event.what)])
        case Kind.SHOP:
            words["what"] = text.shop_name(Shop(event.what))
        case Kind.VISIT:
            words["what"] = names[event.number]
        case Kind.FIRE_SPARES:
            words["what"] = deck.faces[event.what].name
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
        case Kind.FEED:
            return _("%(name)s paid %(paid)s, and fed everyone.")
        case Kind.STARVE:
            return _("%(name)s’s %(card)s went unfed, and left the game.")
    return ""
