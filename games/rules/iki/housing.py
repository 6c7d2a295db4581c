"""Putting a card or a building into a house."""

from games.rules.iki.board import CORNER_HOUSES
from games.rules.iki.deck import Building, Card, Power
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import State, Tenant


def house_fee(state: State, house: str) -> int:
    return state.deck.corner_fee if house in CORNER_HOUSES else 0


def least_house_fee(state: State) -> int:
    """There are as many houses as kobun, so a player with one free has a house to go to."""
    plain = sum(house not in CORNER_HOUSES for house in state.houses)
    return state.deck.corner_fee if plain == 3 * len(CORNER_HOUSES) else 0


def hiring_cost(state: State, seat: int, card: Card) -> int:
    """Without the corner fee, and before the coins on the card."""
    discounts = len(state.players[seat].powers(Power.DISCOUNT))
    return max(card.cost - discounts * state.deck.discount, 0)


def coins_on(state: State, card: Card) -> int:
    return next(coins for offered, coins in state.pool if offered is card)


def draft(state: State, card: Card, house: str) -> State:
    state = state.with_house(house, Tenant(state.seat, card, card.level))
    state = state.but(hand=None, starters=tuple(c for c in state.starters if c is not card))
    state = state.trade(state.seat, take=card.bonus)
    return state.tell(state.seat, Kind.DRAFT, card.key, house, took=card.bonus)


def hire(state: State, card: Card, house: str) -> State:
    seat, coins = state.seat, coins_on(state, card)
    paid = Goods(mon=hiring_cost(state, seat, card) + house_fee(state, house))
    state = state.trade(seat, paid, card.bonus.plus(Goods(mon=coins)))
    state = state.with_house(house, Tenant(seat, card, card.level))
    state = state.but(hand=None, pool=tuple(left for left in state.pool if left.card is not card))
    return state.tell(seat, Kind.HIRE, card.key, house, number=coins, paid=paid, took=card.bonus)


def build(state: State, building: Building, house: str) -> State:
    seat, paid = state.seat, building.cost.plus(Goods(mon=house_fee(state, house)))
    state = state.trade(seat, paid).with_house(house, Tenant(seat, building))
    state = state.but(hand=None, buildings=tuple(b for b in state.buildings if b is not building))
    return state.tell(seat, Kind.BUILD, building.key, house, paid=paid)
