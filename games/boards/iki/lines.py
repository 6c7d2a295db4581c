"""The game's events in words.

A cost always follows "paying" or "paid", and a gain never does, so that they cannot be confused.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.caching import cache_per_language
from games.boards.iki.deck_words import name_of
from games.boards.iki.scene import Names
from games.boards.iki.year import slot_name
from games.matches.models import Ending
from games.rules.iki.board import GROUPS, NAGAYAS, SHOP_AT, SQUARE_OF
from games.rules.iki.deck import Deck, Shop
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.scoring import ScoreSheet
from games.rules.iki.state import MOST_FIRE_POWER

ICONS = {
    Kind.MONTH: "iki-mon",
    Kind.FIRE: "iki-fire",
    Kind.FIRE_PASSES: "iki-fire",
    Kind.CLOSING: "iki-closing",
}


class Line(NamedTuple):
    icon: str
    words: str
    houses: tuple[str, ...] = ()  # to light on the street


class Entry(NamedTuple):
    """An event, with what it does not say itself."""

    event: Event  # its `took` is what the player could keep
    is_capped: bool = False  # there was more firefighting than that
    by_stand_in: bool = False
    score: ScoreSheet | None = None  # of a final score

    def lines(self, names: Names, deck: Deck) -> list[Line]:
        event = self.event
        icon = ICONS.get(event.kind) or f"token-{event.seat}"
        words = sentence(event, names, deck, self.by_stand_in)
        if self.is_capped:
            words += " " + _("Firefighting cannot go above %d.") % MOST_FIRE_POWER
        parts = _score_parts(self.score, names[event.seat or 0]) if self.score else []
        return [*(Line(icon, part) for part in parts), Line(icon, words, houses_of(event))]


class Departure(NamedTuple):
    seat: int
    ending: str
    has_stand_in: bool  # or else the match ended there

    def lines(self, names: Names, deck: Deck) -> list[Line]:
        reasons: dict[str, str] = {
            Ending.RESIGNATION: _("%s resigned."),
            Ending.TIME: _("%s ran out of time."),
            Ending.NO_SHOW: _("%s did not come to play."),
            Ending.NOT_BEGUN: _("%s did not come to play."),
        }
        words = reasons.get(self.ending, _("%s left the match.")) % names[self.seat]
        if self.has_stand_in:
            words += " " + _("A bot took over their seat.")
        return [Line(f"token-{self.seat}", words)]


def houses_of(event: Event) -> tuple[str, ...]:
    match event.kind:
        case Kind.FIRE | Kind.NAGAYA:
            return GROUPS[event.what]
        case Kind.SWAP:
            return event.what, event.house
    return (event.house,) if event.house else ()


@cache_per_language(4096)
def sentence(event: Event, names: Names, deck: Deck, by_stand_in: bool = False) -> str:
    name = "" if event.seat is None else names[event.seat]
    words = {
        "name": _("%s’s stand-in bot") % name if by_stand_in else name,
        "house": text.house_name(event.house) if event.house else "",
        "number": event.number,
        "paid": text.goods_text(event.paid),
        "took": text.goods_text(event.took),
    }
    if event.card:
        words["card"] = name_of((deck.wares if event.kind is Kind.SHOP else deck.faces)[event.card])
    match event.kind:
        case Kind.MONTH:
            words["took"] = text.goods_text(deck.start)
        case Kind.WAY:
            words["steps"] = slot_name(event.what)
        case Kind.MOVE:
            words["shop"] = text.the_shop(SHOP_AT[int(event.what)])
        case Kind.SHOP:
            words["shop"] = text.the_shop(Shop(event.what))
        case Kind.VISIT:
            words["owner"] = names[event.number]
        case Kind.FIRE:
            words["shop"] = text.the_shop(SHOP_AT[SQUARE_OF[NAGAYAS[event.what][0]]])
        case Kind.FIRE_BURNS | Kind.FIRE_STOPS:
            words["power"] = event.what
        case Kind.FIRE_SPARES:
            words["rescuer"] = name_of(deck.faces[event.what])

    if not (deed := _deed(event)):
        return (_wording(event) or _month_end_wording(event)) % words
    told = _with_goods(event) % {**words, "deed": deed % words}
    if event.kind is Kind.HIRE and event.number:
        coins = text.goods_text(Goods(mon=event.number))
        told += " " + _("They took %s that came with the card.") % coins
    return told


def _deed(event: Event) -> str:
    """The first half of a sentence, for an event that a deck can give any cost or gain."""
    match event.kind:
        case Kind.DRAFT:
            return _("%(name)s began with the %(card)s in %(house)s")
        case Kind.HIRE:
            return _("%(name)s hired the %(card)s for %(house)s")
        case Kind.MOVE if event.number:
            return ngettext(
                "%(name)s walked %(number)d step to %(shop)s",
                "%(name)s walked %(number)d steps to %(shop)s",
                event.number,
            )
        case Kind.MOVE:
            return _("%(name)s went to %(shop)s")
        case Kind.SHOP if event.card:
            return _("%(name)s bought the %(card)s")
        case Kind.SHOP:
            return _("%(name)s used %(shop)s")
        case Kind.VISIT if event.number == event.seat:
            return _("%(name)s used their own %(card)s")
        case Kind.VISIT:
            return _("%(name)s used %(owner)s’s %(card)s")
        case Kind.BUILD:
            return _("%(name)s built the %(card)s in %(house)s")
    return ""


def _with_goods(event: Event) -> str:
    if event.paid == NOTHING:
        return _("%(deed)s.") if event.took == NOTHING else _("%(deed)s, gaining %(took)s.")
    if event.took == NOTHING:
        return _("%(deed)s, paying %(paid)s.")
    return _("%(deed)s, paying %(paid)s and gaining %(took)s.")


def _wording(event: Event) -> str:
    match event.kind:
        case Kind.MONTH:
            return _("Everyone started with %(took)s.")
        case Kind.WAY:
            return _("%(name)s chose %(steps)s.")
        case Kind.INCOME:
            return _("%(name)s took %(took)s as income.")
        case Kind.LAP:
            return _("%(name)s crossed the bridge.")
        case Kind.GROW:
            return _("%(name)s’s %(card)s went up to level %(number)d.")
        case Kind.RETIRE:
            return _("%(name)s’s %(card)s retired.")
        case Kind.SWAP:
            return _("%(name)s moved the %(card)s to %(house)s.")
        case Kind.END:  # which is told only if it was forced
            return _("%(name)s had no choice to make, so that turn was played for them.")
        case Kind.SCORE:
            return _("%(name)s finished with %(number)d IKI.")
    return ""


def _month_end_wording(event: Event) -> str:
    match event.kind:
        case Kind.FIRE:
            return _("A fire of strength %(number)d broke out in the row of houses by %(shop)s.")
        case Kind.FIRE_PASSES:
            return _("It passed through an empty house.")
        case Kind.FIRE_BURNS:
            return _(
                "%(name)s’s %(card)s burnt. They had firefighting %(power)s, and needed %(number)d."
            )
        case Kind.FIRE_STOPS:
            return _(
                "%(name)s put it out at their %(card)s. "
                "They had firefighting %(power)s, and needed %(number)d."
            )
        case Kind.FIRE_SPARES:
            return _("%(name)s’s %(card)s was saved by the %(rescuer)s.")
        case Kind.CLOSING:
            return _("The season ended with payday.")
        case Kind.SALARY:
            return _("%(name)s earned %(took)s from their %(card)s.")
        case Kind.NAGAYA if event.what in NAGAYAS:
            return _(
                "%(name)s scored %(took)s for their %(card)s, "
                "because its row has other cards of the same type."
            )
        case Kind.NAGAYA:
            return _(
                "%(name)s scored %(took)s for their %(card)s, "
                "because the corner houses have other cards of the same type."
            )
        case Kind.FEED if event.paid == NOTHING:
            return _("%(name)s had no rice to feed their cards.")
        case Kind.FEED if event.number:
            return _("%(name)s paid %(paid)s to feed their cards, but needed %(number)d more.")
        case Kind.FEED:
            return _("%(name)s paid %(paid)s to feed their cards.")
        case Kind.STARVE:
            return _("%(name)s’s %(card)s got no rice, and left the game.")
    return ""


def _score_parts(score: ScoreSheet, name: str) -> list[str]:
    """What final scoring adds to the points that were gained during play."""
    wordings = {
        "types": _("%(name)s scored %(iki)s for their different types of card."),
        "fish": _("%(name)s scored %(iki)s for their fish."),
        "tobacco": _("%(name)s scored %(iki)s for their tobacco."),
        "buildings": _("%(name)s scored %(iki)s for their buildings."),
        "koban": _("%(name)s scored %(iki)s for their koban."),
        "lumber": _("%(name)s scored %(iki)s for their lumber."),
        "mon": _("%(name)s scored %(iki)s for their mon."),
    }
    return [
        wording % {"name": name, "iki": text.amount_text("iki", iki)}
        for part, wording in wordings.items()
        if (iki := getattr(score, part))
    ]
