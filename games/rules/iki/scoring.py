"""Final scoring, which can be asked for at any time as "if the game ended now"."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.iki.deck import Building, Card, CardType, Power
from games.rules.iki.state import Player, State

FISH_SET = 0, 3, 6, 10, 15
IKI_A_KOBAN = 3
MON_AN_IKI = 4


class ScoreSheet(NamedTuple):
    iki: int
    types: int
    fish: int
    tobacco: int
    buildings: int
    koban: int
    lumber: int
    mon: int

    @property
    def total(self) -> int:
        return sum(self)


def count_types(cards: Iterable[Card]) -> int:
    types, jokers = set(), 0
    for card in cards:
        if card.power is Power.ANY_TYPE:
            jokers += 1
        else:
            types.add(card.type)
    return min(len(types) + jokers, len(CardType))


def fish_score(player: Player) -> int:
    return FISH_SET[len(player.fish)] + sum(fish.iki for fish in player.fish)


def tobacco_score(player: Player) -> int:
    return sum(pouch.iki for pouch in player.pouches) * (2 if player.pipes else 1)


def score_sheet(state: State, seat: int) -> ScoreSheet:
    player = state.players[seat]
    goods = player.goods
    own = (tenant.card for tenant in state.houses.values() if tenant.owner == seat)
    return ScoreSheet(
        iki=goods.iki,
        types=count_types([*state.cards(seat).values(), *player.retired]) ** 2,
        fish=fish_score(player),
        tobacco=tobacco_score(player),
        buildings=sum(card.worth(goods) for card in own if isinstance(card, Building)),
        koban=goods.koban * IKI_A_KOBAN,
        lumber=goods.lumber,
        mon=goods.mon // MON_AN_IKI,
    )


def standings(state: State) -> list[int]:
    """The seats from first to last. A tie goes to the earlier in fire order."""
    return sorted(state.fire_order, key=lambda seat: -score_sheet(state, seat).total)
