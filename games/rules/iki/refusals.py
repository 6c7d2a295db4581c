"""Whether a move may be made and, if not, why. Legal moves are those with no refusal."""

import re
from collections.abc import Callable

from games.rules.errors import IllegalMove, Malformed, RulesError
from games.rules.iki import dealing, housing, reasons, walking
from games.rules.iki.board import EDGE_HOUSES, SHOP_AT, SQUARE_OF
from games.rules.iki.calendar import NEW_YEAR, season_of
from games.rules.iki.deck import Building, Card, Deal, Effect, Shop
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.state import FLEX, Asked, State

MOVE = re.compile(
    r"income|end|undo|way (flex|[1-4])|(card|building) [a-z0-9-]+|(house|visit) [A-D][1-4]"
    r"|shop [1-9]|square [1-8]( \+[1-9][0-9]{0,5})?"
)
Refusal = RulesError | None


def refusal(state: State, move: str) -> Refusal:
    """What `play` would raise."""
    if not MOVE.fullmatch(move) or int(move.partition("+")[2] or 0) % walking.RING:
        return Malformed(reasons.NOT_A_MOVE)
    if move == "undo":
        return None if state.can_undo else IllegalMove(reasons.NOTHING_TO_UNDO)
    verb, _, target = move.partition(" ")
    if check := CHECKS.get((state.asked, verb)):
        return check(state, target)
    if state.asked is Asked.MOVE and verb in ("income", "card") and state.mover.slot == FLEX:
        return IllegalMove(reasons.FLEX_SKIPS)
    return IllegalMove(reasons.NOT_NOW[state.asked])


def _lacks(reason: str, cost: int, held: int, **words: str) -> Refusal:
    if held >= cost:
        return None
    return IllegalMove(reason, cost=str(cost), held=str(held), short=str(cost - held), **words)


def _price(held: Goods, price: Goods) -> Refusal:
    if held.covers(price):
        return None
    good = next(good for good, cost in price.amounts().items() if getattr(held, good) < cost)
    return _lacks(reasons.COSTS[good], getattr(price, good), getattr(held, good))


def _always(state: State, target: str) -> Refusal:
    return None


def _starter(state: State, key: str) -> Refusal:
    offered = any(card.key == key for card in state.starters)
    return None if offered else IllegalMove(reasons.NOT_ON_OFFER)


def _starter_house(state: State, house: str) -> Refusal:
    if house in state.houses:
        return IllegalMove(reasons.HOUSE_TAKEN)
    return None if house in EDGE_HOUSES else IllegalMove(reasons.STARTERS_AT_EDGE)


def _way(state: State, slot: str) -> Refusal:
    if slot not in state.slots:
        return IllegalMove(reasons.NO_FLEX)
    taken = any(player.slot == slot for player in state.players)
    return IllegalMove(reasons.SLOT_TAKEN) if taken else None


def _hire(state: State, key: str) -> Refusal:
    offered = next((offered for offered in state.pool if offered.card.key == key), None)
    if offered is None:
        return IllegalMove(reasons.NOT_ON_OFFER)
    if not state.free_kobun(state.seat):
        return IllegalMove(reasons.NO_KOBUN)
    cost = housing.hiring_cost(state, state.seat, offered.card)
    held = state.mover.goods.mon + offered.coins
    if refused := _lacks(reasons.COSTS["mon"], cost, held):
        return refused
    return _lacks(reasons.CORNER_COSTS, housing.least_house_fee(state), held - cost)


def _new_house(state: State, house: str) -> Refusal:
    if house in state.houses:
        return IllegalMove(reasons.HOUSE_TAKEN)
    if not (fee := housing.house_fee(state, house)):
        return None
    left = state.mover.goods.mon
    if isinstance(card := state.hand, Card):
        left += housing.coins_on(state, card) - housing.hiring_cost(state, state.seat, card)
    return _lacks(reasons.CORNER_COSTS, fee, left)


def _square(state: State, target: str) -> Refusal:
    if state.month == NEW_YEAR and "+" in target:
        return IllegalMove(reasons.NO_LAPS)
    route = walking.route_to(state, *map(int, target.split()))
    held = state.mover.goods.sandals
    return _lacks(reasons.TOO_FEW_SANDALS, route.sandals, held, steps=str(route.steps))


def _shop(state: State, number: str) -> Refusal:
    move, player = f"shop {number}", state.mover
    shop = SHOP_AT[player.square]
    if earlier := [dealt for dealt in state.dealt if dealt.startswith("shop")]:
        # A pipe and a pouch are one deal, so no visit may come between them.
        if shop is not Shop.TOBACCO or move in earlier:
            return IllegalMove(reasons.SHOP_DONE)
        if state.dealt[-1] not in earlier:
            return IllegalMove(reasons.TOBACCO_APART)
    if (offer := dealing.offer_for(state, move)) is None:
        return IllegalMove(reasons.NOT_FOR_SALE)
    if shop is Shop.FISH and any(f in player.fish for f in state.deck.fish[season_of(state.month)]):
        return IllegalMove(reasons.ONE_FISH)
    return _deal(state, offer.deal)


def _visit(state: State, house: str) -> Refusal:
    if refused := _occupation(state, house):
        return refused
    if SQUARE_OF[house] != state.mover.square:
        return IllegalMove(reasons.TOO_FAR)
    if any(dealt.startswith("visit") for dealt in state.dealt):
        return IllegalMove(reasons.VISIT_DONE)
    card = state.houses[house].card
    assert isinstance(card, Card)
    return _deal(state, card.ability)


def _deal(state: State, deal: Deal) -> Refusal:
    held, took = state.mover.goods, dealing.takings(state, state.seat, deal)
    if refused := _price(held, deal.pay):
        return refused
    match deal.effect:
        case None if deal.per and took == NOTHING:
            return IllegalMove(reasons.GIVES_NOTHING)
        case Effect.GROW if state.month == NEW_YEAR:
            return IllegalMove(reasons.NO_GROWTH)
        case Effect.GROW if not state.cards(state.seat):
            return IllegalMove(reasons.NOTHING_TO_GROW)
        case Effect.SWAP if len(state.cards()) < 2:
            return IllegalMove(reasons.NOTHING_TO_SWAP)
        case Effect.BUILD:
            return _any_building(state, held.minus(deal.pay).plus(took))
    return None


def _any_building(state: State, held: Goods) -> Refusal:
    if not state.buildings:
        return IllegalMove(reasons.ALL_BUILT)
    if not any(held.covers(building.cost) for building in state.buildings):
        return IllegalMove(reasons.CANNOT_BUILD)
    if not state.free_kobun(state.seat):
        return IllegalMove(reasons.NO_KOBUN)
    return _lacks(reasons.CORNER_COSTS, housing.least_house_fee(state), held.mon)


def _building(state: State, key: str) -> Refusal:
    building = next((building for building in state.buildings if building.key == key), None)
    if building is None:
        return IllegalMove(reasons.ALREADY_BUILT)
    return _price(state.mover.goods, building.cost)


def _occupation(state: State, house: str) -> Refusal:
    if house not in state.houses:
        return IllegalMove(reasons.HOUSE_EMPTY)
    is_building = isinstance(state.houses[house].card, Building)
    return IllegalMove(reasons.IS_A_BUILDING) if is_building else None


def _own_occupation(state: State, house: str) -> Refusal:
    if house in state.houses and state.houses[house].owner != state.seat:
        return IllegalMove(reasons.NOT_YOURS)
    return _occupation(state, house)


def _other_occupation(state: State, house: str) -> Refusal:
    if house == state.house_of(state.hand):
        return IllegalMove(reasons.SAME_CARD)
    return _occupation(state, house)


CHECKS: dict[tuple[Asked, str], Callable[[State, str], Refusal]] = {
    (Asked.STARTER, "card"): _starter,
    (Asked.STARTER_HOUSE, "house"): _starter_house,
    (Asked.WAY, "way"): _way,
    (Asked.ACTION, "income"): _always,
    (Asked.ACTION, "card"): _hire,
    (Asked.HIRE_HOUSE, "house"): _new_house,
    (Asked.MOVE, "square"): _square,
    (Asked.DEAL, "shop"): _shop,
    (Asked.DEAL, "visit"): _visit,
    (Asked.DEAL, "end"): _always,
    (Asked.GROW, "house"): _own_occupation,
    (Asked.SWAP_FIRST, "house"): _occupation,
    (Asked.SWAP_SECOND, "house"): _other_occupation,
    (Asked.BUILDING, "building"): _building,
    (Asked.BUILDING_HOUSE, "house"): _new_house,
    (Asked.STARVE, "house"): _own_occupation,
    (Asked.CONFIRM, "end"): _always,
}
