"""Growing and retiring."""

from games.rules.iki.deck import TOP_LEVEL
from games.rules.iki.events import Kind
from games.rules.iki.state import State, Tenant


def grow(state: State, house: str) -> State:
    owner, card, level = state.houses[house]
    if level < TOP_LEVEL:
        state = state.with_house(house, Tenant(owner, card, level + 1))
        return state.tell(owner, Kind.GROW, card.key, house, number=level + 1)
    state = state.with_player(owner, retired=(*state.players[owner].retired, card))
    return state.with_house(house, None).tell(owner, Kind.RETIRE, card.key, house)


def lap(state: State, seat: int) -> State:
    state = state.tell(seat, Kind.LAP)
    for house in state.cards(seat):
        state = grow(state, house)
    return state
