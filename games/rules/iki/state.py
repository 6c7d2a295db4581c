"""Everything in a match of IKI at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.rules.iki.board import HOUSES, START_LINE
from games.rules.iki.deck import Building, Card, Deck, Power, Ware
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING, Goods

KOBUN = 4
MOST_FIRE_POWER = 10
FLEX = "flex"
SLOTS = FLEX, "1", "2", "3", "4"  # in the order of their turns


def slots_at(seats: int) -> tuple[str, ...]:
    return SLOTS if seats == 4 else SLOTS[1:]


class Asked(StrEnum):
    """What the seat to move must point at, and with which move."""

    STARTER = "starter"  # card KEY
    STARTER_HOUSE = "starter-house"  # house B1, for the card in hand
    WAY = "way"  # way SLOT
    ACTION = "action"  # income, or card KEY
    HIRE_HOUSE = "hire-house"  # house B2, for the card in hand
    MOVE = "move"  # square 5
    DEAL = "deal"  # shop 2, visit D3 or end; it stays so when only `end` is left
    GROW = "grow"  # house B2, holding an own card
    SWAP_FIRST = "swap-first"  # house B2
    SWAP_SECOND = "swap-second"  # house C1, to change places with the card in hand
    BUILDING = "building"  # building KEY
    BUILDING_HOUSE = "building-house"  # house B2, for the building in hand
    STARVE = "starve"  # house B2, holding an own card that goes unfed
    CONFIRM = "confirm"  # end, after the draft or feeding
    OVER = "over"


PLACING = Asked.STARTER_HOUSE, Asked.HIRE_HOUSE, Asked.BUILDING_HOUSE


class Changeable:
    def but(self, **changes: Any) -> Self:
        """`dataclasses.replace` at a fraction of its cost, which is most of a bot's search."""
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **changes)
        return changed


class Tenant(NamedTuple):
    """What stands in a house, under one of its owner's kobun."""

    owner: int
    card: Card | Building
    level: int = 0  # a building has none


class ForHire(NamedTuple):
    card: Card
    coins: int = 0


@dataclass(frozen=True)
class Player(Changeable):
    goods: Goods
    square: int = START_LINE
    slot: str | None = None  # this month's Way of Life
    retired: tuple[Card, ...] = ()
    spent: tuple[str, ...] = ()  # the retired cards whose one rescue is used
    fish: tuple[Ware, ...] = ()
    pipes: tuple[Ware, ...] = ()
    pouches: tuple[Ware, ...] = ()

    def powers(self, power: Power) -> list[Card]:
        return [c for c in self.retired if c.power is power and c.key not in self.spent]


@dataclass(frozen=True)
class State(Changeable):
    deck: Deck
    start: int  # the start player's seat
    players: tuple[Player, ...]
    fire_order: tuple[int, ...]
    asked: Asked
    queue: tuple[int, ...]  # who has still to act in this part of the month, the mover first
    pool: tuple[ForHire, ...]
    starters: tuple[Card, ...]  # on offer in the draft
    buildings: tuple[Building, ...]  # not yet built
    stacks: tuple[Card, ...]  # hidden: the cards to come, in order
    fires: tuple[str, ...]  # hidden: the nagaya of each fire to come
    month: int = 1
    turn: int = 0
    houses: Mapping[str, Tenant] = field(default_factory=dict)  # the occupied ones
    gone: tuple[str, ...] = ()  # the cards and buildings that were seen and have left the game
    hand: Card | Building | None = None  # picked, but still lying where it was
    dealt: tuple[str, ...] = ()  # this turn's `shop` and `visit` moves
    visited: Card | None = None  # whose ability is being carried out
    short: int = 0  # how many more cards the mover must let go unfed
    history: tuple[tuple[int, ...], ...] = ()  # scores at each month's end; last, the final ones
    log: tuple[Event, ...] = field(default=(), repr=False)
    previous: "State | None" = field(default=None, repr=False)  # where `undo` leads

    def __hash__(self) -> int:
        """A few fields are enough to tell most states apart, and all of them would be slow."""
        return hash((self.turn, self.asked, self.log[-4:]))

    @property
    def to_move(self) -> int | None:
        return self.queue[0] if self.queue else None

    @property
    def seat(self) -> int:
        """The seat to move, while there is one."""
        return self.queue[0]

    @property
    def mover(self) -> Player:
        return self.players[self.queue[0]]

    @property
    def can_undo(self) -> bool:
        return self.previous is not None

    @property
    def confirmed_events(self) -> int:
        """How much of the log can no longer be undone."""
        return self.previous.confirmed_events if self.previous else len(self.log)

    @property
    def slots(self) -> tuple[str, ...]:
        return slots_at(len(self.players))

    @property
    def empty_houses(self) -> list[str]:
        return [house for house in HOUSES if house not in self.houses]

    def cards(self, seat: int | None = None) -> dict[str, Card]:
        """The occupation cards on the board, by house: one seat's, or everyone's."""
        return {
            house: card
            for house, (owner, card, _) in self.houses.items()
            if (seat is None or owner == seat) and isinstance(card, Card)
        }

    def house_of(self, card: Card | Building | None) -> str | None:
        return next((house for house, there in self.houses.items() if there.card is card), None)

    def free_kobun(self, seat: int) -> int:
        return KOBUN - [tenant.owner for tenant in self.houses.values()].count(seat)

    def with_player(self, seat: int, **changes: Any) -> Self:
        players = list(self.players)
        players[seat] = players[seat].but(**changes)
        return self.but(players=tuple(players))

    def with_house(self, house: str, tenant: Tenant | None) -> Self:
        houses = dict(self.houses)
        if tenant is None:
            del houses[house]
        else:
            houses[house] = tenant
        # Always in the same order, so that events do not depend on how a state was stored.
        return self.but(houses=houses if len(houses) <= len(self.houses) else _in_order(houses))

    def without(self, house: str) -> Self:
        """The card in this house leaves the game."""
        return self.with_house(house, None).but(gone=(*self.gone, self.houses[house].card.key))

    def trade(self, seat: int, pay: Goods = NOTHING, take: Goods = NOTHING) -> Self:
        goods = self.players[seat].goods.plus(take)
        if pay is not NOTHING:
            goods = goods.minus(pay)
        if not take.fire:
            return self.with_player(seat, goods=goods)
        state = self.with_player(seat, goods=goods._replace(fire=min(goods.fire, MOST_FIRE_POWER)))
        # The sort is stable, so the latest gain leads among equals.
        order = [seat, *(other for other in self.fire_order if other != seat)]
        order.sort(key=lambda other: -state.players[other].goods.fire)
        return state.but(fire_order=tuple(order))

    def tell(self, seat: int | None, kind: Kind, *details: Any, **named: Any) -> Self:
        return self.but(log=(*self.log, Event(self.month, seat, kind, *details, **named)))


def _in_order(houses: Mapping[str, Tenant]) -> dict[str, Tenant]:
    return {house: houses[house] for house in sorted(houses)}
