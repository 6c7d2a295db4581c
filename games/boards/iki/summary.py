"""What the turn under way will cost and bring, if it is confirmed."""

from functools import reduce
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki.deck_words import name_of
from games.boards.iki.log import Log
from games.rules.iki.events import PLACINGS, Event, Kind
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import State


class Summary(NamedTuple):
    paid: Goods
    took: Goods
    lost: tuple[str, ...]  # the names of cards
    gained: tuple[str, ...]  # of cards, buildings and wares
    grown: tuple[str, ...]  # of the mover's own cards
    retired: tuple[str, ...]
    score_before: int  # if the game ended there
    score_after: int

    @property
    def costs_goods(self) -> bool:
        return self.paid != NOTHING

    @property
    def brings_goods(self) -> bool:
        return self.took != NOTHING

    @property
    def gains(self) -> list[str]:
        """Apart from goods."""
        grown = [_("%s levels up") % name for name in self.grown]
        if (count := len(grown)) > 1:
            grown = [ngettext("%d card levels up", "%d cards level up", count) % count]
        retired = [_("%s retires") % name for name in self.retired]
        if (count := len(retired)) > 1:
            retired = [ngettext("%d card retires", "%d cards retire", count) % count]
        return [*self.gained, *grown, *retired]


def summary(log: Log) -> Summary:
    """Of all that an undo could still take back."""
    state, deck = log.state, log.state.deck
    events = [e.event for e in log.entries(log.first_choice) if e.event.seat == state.seat]

    def names(*kinds: Kind) -> tuple[str, ...]:
        return tuple(name_of(deck.faces[event.card]) for event in events if event.kind in kinds)

    wares = (name_of(deck.wares[e.card]) for e in events if e.kind is Kind.SHOP and e.card)
    return Summary(
        paid=reduce(Goods.plus, (event.paid for event in events), NOTHING),
        took=reduce(Goods.plus, map(_takings, events), NOTHING),
        lost=names(Kind.STARVE),
        gained=(*names(*PLACINGS), *wares),
        grown=tuple(dict.fromkeys(names(Kind.GROW))),
        retired=names(Kind.RETIRE),
        score_before=score_sheet(_before_any_choice(state), state.seat).total,
        score_after=score_sheet(state, state.seat).total,
    )


def _takings(event: Event) -> Goods:
    return event.took.plus(Goods(mon=event.number)) if event.kind is Kind.HIRE else event.took


def _before_any_choice(state: State) -> State:
    return _before_any_choice(state.previous) if state.previous else state
