"""The cards, buildings and numbers that a match is played with."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from games.rules.iki.goods import NOTHING, Goods

OWN_DECK = Path(__file__).with_name("deck.toml")
TOP_LEVEL = 3


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


class CardType(StrEnum):
    STREET_MERCHANT = "street-merchant"
    ARTISAN = "artisan"
    SHOP_SELLER = "shop-seller"
    MASTER_CRAFTSMAN = "master-craftsman"
    SPECIAL = "special"


class Shop(StrEnum):
    """In the order of their squares."""

    SANDALS = "sandals"
    RICE = "rice"
    TOWER = "tower"
    TOBACCO = "tobacco"
    PAWN = "pawn"
    BUILDER = "builder"
    FISH = "fish"
    EXCHANGE = "exchange"


class Effect(StrEnum):
    GROW = "grow"  # one of the visitor's own cards
    SWAP = "swap"  # the houses of any two occupation cards
    BUILD = "build"


class Per(StrEnum):
    """Something of the visitor's, by whose number a deal's `take` is multiplied."""

    CARD = "card"  # occupation cards on the board
    RETIRED = "retired"
    TYPE = "type"  # different types, on the board or retired
    FISH = "fish"


class Power(StrEnum):
    EXTRA_STEP = "extra-step"  # once retired: one more step a month, if wished
    RESCUE = "rescue"  # once retired: saves one occupation card from one fire
    DISCOUNT = "discount"  # once retired: a card's cost is `Deck.discount` less
    ANY_TYPE = "any-type"  # retired or not: the best type in final scoring


@dataclass(frozen=True)
class Deal:
    """A card's ability, or one option at a shop: pay, then take, then the effect."""

    pay: Goods = NOTHING
    take: Goods = NOTHING
    per: Per | None = None
    effect: Effect | None = None


@dataclass(frozen=True)
class Card:
    key: str  # its name in moves
    name: str
    kanji: str  # an emblem; may be empty
    flavour: str
    season: Season | None  # None for a starter
    type: CardType
    cost: int
    level: int  # where its kobun starts
    bonus: Goods  # gained on hiring
    ability: Deal
    salary: tuple[Goods, ...]  # for levels 1 to 3; each is NOTHING on a card with a power
    power: Power | None

    def __hash__(self) -> int:
        return hash(self.key)  # cards are in the keys of caches, and every field would be slow


@dataclass(frozen=True)
class Building:
    """Scores `iki`, or with `per` that much for each of a good held, up to `most`."""

    key: str
    name: str
    kanji: str
    flavour: str
    cost: Goods
    iki: int
    per: str | None  # a field of Goods
    most: int | None

    def __hash__(self) -> int:
        return hash(self.key)

    def worth(self, held: Goods) -> int:
        iki: int = self.iki * getattr(held, self.per) if self.per else self.iki
        return iki if self.most is None else min(iki, self.most)


@dataclass(frozen=True)
class Ware:
    """A fish, pipe or pouch. Its IKI count in final scoring."""

    key: str  # such as "spring-cheap", "summer-dear", "pipe-1" or "pouch-4"
    name: str
    mon: int
    iki: int


@dataclass(frozen=True, eq=False, repr=False)
class Deck:
    source: str  # the same as JSON, which is what a match stores
    name: str
    cards: Mapping[str, Card]
    buildings: Mapping[str, Building]
    shops: Mapping[Shop, tuple[Deal, ...]]  # all but tobacco and fish
    fish: Mapping[Season, tuple[Ware, Ware]]  # cheap, dear
    pipes: tuple[Ware, ...]  # from the top
    pouches: tuple[Ware, ...]
    start: Goods
    income: int
    corner_fee: int
    pipe_fire: int
    discount: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def of_season(self, season: Season | None) -> tuple[Card, ...]:
        return tuple(card for card in self.cards.values() if card.season is season)

    @property
    def starters(self) -> tuple[Card, ...]:
        return self.of_season(None)

    @cached_property
    def faces(self) -> dict[str, Card | Building]:
        return {**self.cards, **self.buildings}

    @cached_property
    def wares(self) -> dict[str, Ware]:
        fish = (fish for pair in self.fish.values() for fish in pair)
        return {ware.key: ware for ware in (*fish, *self.pipes, *self.pouches)}
