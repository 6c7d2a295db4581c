"""Fires."""

from collections.abc import Iterable

from games.rules.iki.board import NAGAYAS
from games.rules.iki.calendar import FIRES, next_fire
from games.rules.iki.deck import Card, Power
from games.rules.iki.events import Kind
from games.rules.iki.state import State


def burn(state: State, nagaya: str, strength: int) -> State:
    state = state.tell(None, Kind.FIRE, what=nagaya, number=strength)
    for passed, house in enumerate(NAGAYAS[nagaya]):
        here = strength - passed
        if house not in state.houses:
            state = state.tell(None, Kind.FIRE_PASSES, house=house, number=here)
            continue
        owner, card, _ = state.houses[house]
        player = state.players[owner]
        power = str(player.goods.fire)
        if player.goods.fire >= here:
            return state.tell(owner, Kind.FIRE_STOPS, card.key, house, power, here)
        if isinstance(card, Card) and (rescuers := player.powers(Power.RESCUE)):
            state = state.with_player(owner, spent=(*player.spent, rescuers[0].key))
            state = state.tell(owner, Kind.FIRE_SPARES, card.key, house, rescuers[0].key, here)
        else:
            state = state.without(house).tell(owner, Kind.FIRE_BURNS, card.key, house, power, here)
    return state


def strength_at(house: str, month: int) -> int:
    """Of the fire at the end of this month, if it gets as far as the house."""
    return FIRES[month] - NAGAYAS[house[0]].index(house)


def houses_at_risk(state: State, nagayas: Iterable[str] = NAGAYAS) -> set[str]:
    """Those whose card the next fire would take as things stand, if it chose their nagaya."""
    if (month := next_fire(state.month)) is None:
        return set()
    after = (burn(state.but(log=()), nagaya, FIRES[month]) for nagaya in nagayas)
    return {house for burnt in after for house in state.houses if house not in burnt.houses}
