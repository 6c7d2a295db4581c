"""The log, from which a page can tell everything that has happened."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.iki.goods import NOTHING, Goods


class Kind(StrEnum):
    """Each with the details that it fills in. `seat` is whoever acts, or owns the card."""

    MONTH = "month"  # a month begins; no seat
    REVEAL = "reveal"  # card joins the pool; no seat
    DRAFT = "draft"  # card, house
    WAY = "way"  # what: the slot
    INCOME = "income"  # took
    HIRE = "hire"  # card, house, paid, took: the hire bonus, number: the coins on the card
    MOVE = "move"  # what: the square, number: steps (0 at New Year), paid: sandals
    LAP = "lap"
    SHOP = "shop"  # what: the shop, paid, took, card: the key of a fish, pipe or pouch
    VISIT = "visit"  # card, house, paid, took, number: the owner's seat
    GROW = "grow"  # card, house, number: the new level
    RETIRE = "retire"  # card, house
    SWAP = "swap"  # one for each of the two: card, house: where it lands, what: where it was
    BUILD = "build"  # card: the building, house, paid
    END = "end"  # the seat's turn is over
    FIRE = "fire"  # what: the nagaya, number: strength; no seat
    FIRE_PASSES = "fire-passes"  # an empty house, number: strength there; no seat
    FIRE_BURNS = "fire-burns"  # card, house, number: strength there, what: the owner's power
    FIRE_STOPS = "fire-stops"  # the same
    FIRE_SPARES = "fire-spares"  # card, house, number: strength there, what: the rescuing card
    CLOSING = "closing"  # no seat
    SALARY = "salary"  # card, house (none if retired), took
    NAGAYA = "nagaya"  # card, house, what: the group, took
    FEED = "feed"  # paid, number: rice short
    STARVE = "starve"  # card, house
    SCORE = "score"  # number: the final score


TURN_ENDS = {Kind.END, Kind.WAY}  # each turn has one of these, as its last event
PLACINGS = {Kind.DRAFT, Kind.HIRE, Kind.BUILD}  # these put a card or a building in a house


class Event(NamedTuple):
    month: int
    seat: int | None
    kind: Kind
    card: str = ""  # a key in the deck
    house: str = ""
    what: str = ""
    number: int = 0
    paid: Goods = NOTHING
    took: Goods = NOTHING
