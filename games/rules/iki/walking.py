"""Where the oyakata can go, and for how many sandals."""

from typing import NamedTuple

from games.rules.iki.board import SQUARES, laps_in, square_after
from games.rules.iki.calendar import NEW_YEAR
from games.rules.iki.deck import TOP_LEVEL, Power
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.growth import lap
from games.rules.iki.state import FLEX, Asked, State

FLEX_STEPS = 1, 4
RING = len(SQUARES)


class Route(NamedTuple):
    move: str  # `square 5` is the shortest way there, and `square 5 +8` once more round
    square: int
    steps: int  # 0 at New Year
    sandals: int  # after any extra-step power, which is free
    laps: int


def shortest_routes(state: State) -> dict[int, Route]:
    """The mover's cheapest way to each square, affordable or not. They must hold a slot."""
    if state.month == NEW_YEAR:
        return {square: Route(f"square {square}", square, 0, 0, 0) for square in SQUARES}
    least, _ = _free_steps(state)
    found = (_route(state, steps) for steps in range(least, least + RING))
    return {route.square: route for route in found}


def routes(state: State) -> list[Route]:
    """Every way that the mover can afford, shortest first."""
    if state.month == NEW_YEAR:
        return list(shortest_routes(state).values())
    steps, _ = _free_steps(state)
    found = []
    while (route := _route(state, steps)).sandals <= state.mover.goods.sandals:
        found.append(route)
        steps += 1
    return found


def route_to(state: State, square: int, further: int = 0) -> Route:
    """`further` is the steps beyond the shortest way: a multiple of the ring."""
    if state.month == NEW_YEAR:
        return shortest_routes(state)[square]
    least, _ = _free_steps(state)
    return _route(state, least + (square - state.mover.square - least) % RING + further)


def walk(state: State, route: Route) -> State:
    seat, paid = state.seat, Goods(sandals=route.sandals)
    state = state.with_player(seat, square=route.square, goods=state.mover.goods.minus(paid))
    state = state.tell(seat, Kind.MOVE, what=str(route.square), number=route.steps, paid=paid)
    for _ in range(route.laps):
        state = lap(state, seat)
    return state.but(asked=Asked.DEAL)


def _free_steps(state: State) -> tuple[int, int]:
    slot = state.mover.slot
    assert slot is not None
    return FLEX_STEPS if slot == FLEX else (int(slot), int(slot))


def _route(state: State, steps: int) -> Route:
    least, most = _free_steps(state)
    start = state.mover.square
    extra = max(steps - most, 0)
    carts = _cart_steps(state, range(most, steps)) if extra else 0
    square, further = square_after(start, steps), (steps - least) // RING * RING
    move = f"square {square} +{further}" if further else f"square {square}"
    return Route(move, square, steps, extra - carts, laps_in(start, steps))


def _cart_steps(state: State, extra: range) -> int:
    """How many extra steps the carts give. Each in `extra` is the number of steps before it."""
    ready = [0] * len(state.mover.powers(Power.EXTRA_STEP))
    for house, card in state.cards(state.seat).items():
        if card.power is Power.EXTRA_STEP:
            # One that retires on the way helps only after the lap that retires it.
            laps = TOP_LEVEL + 1 - state.houses[house].level
            ready.append(laps * RING + 1 - state.mover.square)
    used = 0
    for walked in sorted(ready, reverse=True):  # the latest cart takes the last step
        used += used < len(extra) and walked <= extra[-1 - used]
    return used
