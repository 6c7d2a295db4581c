"""A bot's guess at a seat's final score, once its turn in the state's month is over.

The weights are in IKI. They are estimates, and know no card by name, so they suit any deck.
"""

from functools import lru_cache

from games.rules.iki.board import CORNER_HOUSES, HOUSES, SQUARES
from games.rules.iki.calendar import CLOSINGS, FIRES, NEW_YEAR, next_closing
from games.rules.iki.deck import TOP_LEVEL, Card, CardType, Deck, Power
from games.rules.iki.fire import strength_at
from games.rules.iki.goods import Goods
from games.rules.iki.scoring import (
    IKI_A_KOBAN,
    MON_AN_IKI,
    count_types,
    fish_score,
    score_sheet,
    tobacco_score,
)
from games.rules.iki.state import KOBUN, Player, State

MON, RICE, SANDAL, LUMBER, KOBAN = 0.7, 1.3, 1.4, 2.2, 4.5
GROWTH_A_MONTH = 0.55
HUNGER = 7.0, 2.6, 1.2  # for each rice short, by the months left to find it
LOST_TYPE = 4.0  # what a burnt card costs beyond its salary
POWERS = {Power.EXTRA_STEP: 0.55, Power.RESCUE: 0.3, Power.DISCOUNT: 0.55}  # for each month left


def prospects(state: State, seat: int) -> float:
    month, player = state.month, state.players[seat]
    if month == NEW_YEAR:
        return score_sheet(state, seat).total
    goods, left = player.goods, NEW_YEAR - month
    total, rice, eaters, busy = 0.0, float(goods.rice), 0.0, 0
    cards = list(player.retired)
    for card in player.retired:
        worth, earned, _, _ = _career(state.deck, card.key, TOP_LEVEL + 1, 0, month)
        total += worth
        rice += earned
    for house, (owner, there, level) in state.houses.items():
        if owner != seat:
            continue
        busy += 1
        if isinstance(there, Card):
            cards.append(there)
            worth, earned, eats, stays = _career(state.deck, there.key, level, player.square, month)
            worth += stays * _alike(state, house, there.type)
            risk = _fire_risk(house, goods.fire, month, month + 2 * (TOP_LEVEL - level) + 1)
            total += worth - risk * (worth + LOST_TYPE)
            rice += earned
            eaters += eats
        else:
            total += there.worth(goods) * (1 - _fire_risk(house, goods.fire, month, NEW_YEAR))
            total -= 0.3 * left  # its kobun hires nobody again
    total -= max(eaters - rice, 0) * HUNGER[-month % 3]
    total += _building_hopes(state, goods, left) * (1 if busy < KOBUN else 0.7)
    # Early on, each type is worth about the average step towards all five.
    types, early = count_types(cards), left / NEW_YEAR
    total += (1 - early) * types**2 + early * 5.5 * types
    return total + _purse(goods, left) + _collections(player, left)


def _purse(goods: Goods, left: int) -> float:
    """Goods are worth more than they score only as far as there is time to use them."""
    spendable = min(goods.mon, 4 + 3 * left, 14)
    total = goods.iki + MON * spendable + (goods.mon - spendable) / MON_AN_IKI
    total += RICE * min(goods.rice, 3 + left // 2) if left > 1 else 0.3 * goods.rice
    total += SANDAL * min(goods.sandals, left - 1, 3) + 0.2 * goods.sandals
    return total + goods.lumber + IKI_A_KOBAN * goods.koban + 0.09 * left * goods.fire


def _collections(player: Player, left: int) -> float:
    total: float = fish_score(player) + 0.08 * left * len(player.fish)
    pouches = tobacco_score(player)
    if player.pipes:
        return total + pouches + 0.1 * left
    return total + pouches * (1 + min(0.1 * left, 0.5))


def _building_hopes(state: State, goods: Goods, left: int) -> float:
    best = 0.0
    for building in state.buildings:
        cost = building.cost
        missing = max(cost.lumber - goods.lumber, 0) + max(cost.koban - goods.koban, 0)
        if missing < left:
            gain = building.worth(goods) - cost.lumber - IKI_A_KOBAN * cost.koban - 1
            best = max(best, gain * 0.7 * 0.6**missing)
    return best


def _alike(state: State, house: str, kind: CardType) -> int:
    """The nagaya bonus of the card in this house."""
    iki = 0
    for neighbours in _NEIGHBOURS[house]:
        alike = 0
        for other in neighbours:
            if (there := state.houses.get(other)) and isinstance(there.card, Card):
                alike += there.card.type is kind
        iki += alike and alike + 1
    return iki


def _neighbours(house: str) -> list[list[str]]:
    nagaya = [other for other in HOUSES if other[0] == house[0]]
    groups = [group for group in (nagaya, CORNER_HOUSES) if house in group]
    return [[other for other in group if other != house] for group in groups]


_NEIGHBOURS = {house: _neighbours(house) for house in HOUSES}


@lru_cache(maxsize=16384)
def _fire_risk(house: str, power: int, month: int, until: int) -> float:
    """One nagaya in four burns, and a small lack of power may be made up in time."""
    risk = 0.0
    for fire in FIRES:
        if month <= fire <= until and (lack := strength_at(house, fire) - power) > 0:
            risk += 0.22 * min(lack / (1 + 0.7 * (fire - month)), 1)
    return risk


@lru_cache(maxsize=32768)
def _career(
    deck: Deck, key: str, level: int, square: int, month: int
) -> tuple[float, float, float, float]:
    """A card's pay less its keep; the rice it earns and eats next; its closings on the board."""
    card = deck.cards[key]
    worth = earned = eats = stays = 0.0
    for closing in (closing for closing in CLOSINGS if closing >= month):
        # The nearer the owner is to a lap, the sooner the card grows.
        walked = square / len(SQUARES) - 0.5 if closing > month else 0
        then = min(max(level + walked + GROWTH_A_MONTH * (closing - month), level), TOP_LEVEL + 1)
        below, part = int(then), then % 1
        lower, upper = (card.salary[min(at, TOP_LEVEL) - 1] for at in (below, below + 1))
        on_board = min(TOP_LEVEL + 1 - then, 1)
        worth += (1 - part) * _wage(lower, closing) + part * _wage(upper, closing)
        worth -= on_board * (RICE + 0.6)
        stays += on_board * (1 if closing == next_closing(month) else 0.6)
        if closing == next_closing(month):
            earned, eats = lower.rice, on_board
    if card.power:
        retires = month + max(TOP_LEVEL + 1 - level, 0) / GROWTH_A_MONTH
        worth += POWERS.get(card.power, 0) * max(NEW_YEAR - 1 - retires, 0)
    return worth, earned, eats, stays


def _wage(pay: Goods, closing: int) -> float:
    goods = MON * pay.mon + RICE * pay.rice + SANDAL * pay.sandals
    goods += LUMBER * pay.lumber + KOBAN * pay.koban
    return pay.iki + goods * (0.7 if closing == CLOSINGS[-1] else 1)
