"""A season's closing: payday, the nagaya bonus and feeding."""

from collections.abc import Iterator

from games.rules.iki.board import GROUPS
from games.rules.iki.calendar import CLOSINGS, next_closing
from games.rules.iki.deck import Card
from games.rules.iki.events import Kind
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.state import Asked, State, Tenant


def salaries(state: State, seat: int) -> Iterator[tuple[Card, str, Goods]]:
    """Each card with its house, which is empty for a retired one, and its pay."""
    for house, card in state.cards(seat).items():
        yield card, house, card.salary[state.houses[house].level - 1]
    for card in state.players[seat].retired:
        yield card, "", card.salary[-1]


def nagaya_bonuses(state: State) -> Iterator[tuple[str, str, int]]:
    """The group, house and IKI of each card that would score now."""
    cards = state.cards()
    for group, houses in GROUPS.items():
        types = [cards[house].type for house in houses if house in cards]
        for house in houses:
            if house in cards and (alike := types.count(cards[house].type)) > 1:
                yield group, house, alike


def nagaya_bonus(state: State, seat: int) -> int:
    """What the seat would score if the closing were now."""
    return sum(iki for _, house, iki in nagaya_bonuses(state) if state.houses[house].owner == seat)


def nagaya_gain(state: State, seat: int, card: Card, house: str) -> int:
    """How much more the seat would score at a closing with the card in this empty house."""
    placed = state.with_house(house, Tenant(seat, card, card.level))
    return nagaya_bonus(placed, seat) - nagaya_bonus(state, seat)


def rice_needed(state: State, seat: int) -> int:
    """What the seat's cards would eat at the next closing."""
    return len(state.cards(seat)) if next_closing(state.month) else 0


def rice_short(state: State, seat: int) -> int:
    """How much of that is covered neither by rice in hand nor by that closing's salaries."""
    earned = sum(pay.rice for _, _, pay in salaries(state, seat))
    return max(rice_needed(state, seat) - state.players[seat].goods.rice - earned, 0)


def is_feeding(state: State) -> bool:
    """Whether a closing is waiting for someone's choice. Its salaries are paid by then."""
    return state.asked in (Asked.STARVE, Asked.CONFIRM) and state.month in CLOSINGS


def pay_out(state: State) -> State:
    state = state.tell(None, Kind.CLOSING)
    for seat in state.fire_order:
        for card, house, pay in list(salaries(state, seat)):
            if pay != NOTHING:
                state = state.trade(seat, take=pay)
                state = state.tell(seat, Kind.SALARY, card.key, house, took=pay)
    for group, house, iki in list(nagaya_bonuses(state)):
        tenant, took = state.houses[house], Goods(iki=iki)
        state = state.trade(tenant.owner, take=took)
        state = state.tell(tenant.owner, Kind.NAGAYA, tenant.card.key, house, group, took=took)
    return state


def feed(state: State) -> State:
    """The mover pays what rice they can. `short` is left above 0 only if they have a choice."""
    seat, cards = state.seat, state.cards(state.seat)
    paid = Goods(rice=min(len(cards), state.mover.goods.rice))
    short = len(cards) - paid.rice
    state = state.trade(seat, paid).tell(seat, Kind.FEED, number=short, paid=paid).but(short=short)
    if not paid.rice:
        for house in cards:
            state = starve(state, house)
    return state


def starve(state: State, house: str) -> State:
    state = state.tell(state.seat, Kind.STARVE, state.houses[house].card.key, house)
    return state.without(house).but(short=state.short - 1)
