"""Listing and making moves. Each points at one thing."""

from collections.abc import Iterator
from itertools import islice

from games.rules.iki import closing, dealing, housing, walking, year
from games.rules.iki.board import HOUSES_AT
from games.rules.iki.deck import Building, Card
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.growth import grow
from games.rules.iki.refusals import CHECKS, refusal
from games.rules.iki.state import Asked, State

END = "end"
UNDO = "undo"


def legal_moves(state: State) -> list[str]:
    return list(_legal(state))


def play(state: State, move: str) -> State:
    """The move, and then every step after it at which there is no choice."""
    if refused := refusal(state, move):
        raise refused
    if move == UNDO:
        assert state.previous is not None
        return state.previous
    # Only a state that offered a choice becomes `previous`, so undo never lands on a forced step.
    state = step(state.but(previous=state), move)
    while len(only := list(islice(_legal(state), 2))) == 1:
        if only == [END] and state.can_undo:
            break
        state = step(state, only[0])
    return state


def step(state: State, move: str) -> State:
    """One move that is known to be legal, and nothing after it."""
    verb, _, target = move.partition(" ")
    match verb:
        case "house":
            return _point_at_house(state, target)
        case "square":
            return walking.walk(state, walking.route_to(state, *map(int, target.split())))
        case "shop":
            offer = dealing.offer_for(state, move)
            assert offer is not None
            return dealing.shop(state, offer)
        case "visit":
            return dealing.visit(state, target)
        case "card":
            asked = Asked.STARTER_HOUSE if state.asked is Asked.STARTER else Asked.HIRE_HOUSE
            return state.but(hand=state.deck.cards[target], asked=asked)
        case "building":
            return state.but(hand=state.deck.buildings[target], asked=Asked.BUILDING_HOUSE)
        case "income":
            took = Goods(mon=state.deck.income)
            state = state.trade(state.seat, take=took).tell(state.seat, Kind.INCOME, took=took)
            return state.but(asked=Asked.MOVE)
        case "way":
            return year.claim_way(state, target)
    return year.end_turn(state)


def _point_at_house(state: State, house: str) -> State:
    match state.asked, state.hand:
        case Asked.STARTER_HOUSE, Card() as card:
            return housing.draft(state, card, house).but(asked=Asked.CONFIRM)
        case Asked.HIRE_HOUSE, Card() as card:
            return housing.hire(state, card, house).but(asked=Asked.MOVE)
        case Asked.BUILDING_HOUSE, Building() as building:
            return dealing.finish_deal(housing.build(state, building, house))
        case Asked.GROW, _:
            return dealing.finish_deal(grow(state, house))
        case Asked.SWAP_FIRST, _:
            return state.but(hand=state.houses[house].card, asked=Asked.SWAP_SECOND)
        case Asked.SWAP_SECOND, held:
            first = state.house_of(held)
            assert first is not None
            return dealing.finish_deal(dealing.swap(state, first, house))
    state = closing.starve(state, house)
    return state if state.short else state.but(asked=Asked.CONFIRM)


def _legal(state: State) -> Iterator[str]:
    if state.asked is Asked.MOVE:
        yield from (route.move for route in walking.routes(state))
        return
    for move in _candidates(state):
        verb, _, target = move.partition(" ")
        if CHECKS[state.asked, verb](state, target) is None:
            yield move


def _candidates(state: State) -> list[str]:
    match state.asked:
        case Asked.STARTER:
            return [f"card {card.key}" for card in state.starters]
        case Asked.WAY:
            return [f"way {slot}" for slot in state.slots]
        case Asked.ACTION:
            return ["income", *(f"card {card.key}" for card, _ in state.pool)]
        case Asked.DEAL:
            square = state.mover.square
            visits = [f"visit {house}" for house in HOUSES_AT[square] if house in state.houses]
            return [END, *(offer.move for offer in dealing.offers(state, square)), *visits]
        case Asked.BUILDING:
            return [f"building {building.key}" for building in state.buildings]
        case Asked.STARTER_HOUSE | Asked.HIRE_HOUSE | Asked.BUILDING_HOUSE:
            return [f"house {house}" for house in state.empty_houses]
        case Asked.CONFIRM:
            return [END]
        case Asked.OVER:
            return []
    return [f"house {house}" for house in state.houses]
