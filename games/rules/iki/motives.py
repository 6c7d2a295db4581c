"""Why one position is better for a player than another, in terms that they can check.

A bot's judgement is a sum of many small things. A motive is the largest difference that shows on
the table. The weights here only choose which one is told, and have no part in the choice of a move.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import reduce
from typing import Any, NamedTuple, Self

from games.rules.iki import closing, fire
from games.rules.iki.calendar import CLOSINGS, NEW_YEAR, next_fire
from games.rules.iki.deck import Card
from games.rules.iki.events import Kind
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.scoring import count_types, score_sheet
from games.rules.iki.state import State

ROUGH_WORTH = Goods(iki=10, mon=6, rice=12, sandals=12, lumber=18, koban=35)  # in tenths of an IKI
LEAST_SHARE = 0.5  # of what is at stake, that a motive must account for


class Why(StrEnum):
    """Each with the details that it fills in."""

    RICE = "rice"  # number: how much is still lacking at the next closing
    SAFETY = "safety"  # fewer cards could burn in the next fire
    POINTS = "points"  # number: added to the score sheet, types apart; source; card, if one paid
    TYPE = "type"  # number: of types, afterwards
    NEIGHBOURS = "neighbours"  # number: more nagaya bonus
    SALARY = "salary"  # goods: all salaries, afterwards
    RETIREMENT = "retirement"  # card
    POWER = "power"  # card
    FIRE_POWER = "fire-power"
    GOODS = "goods"  # goods: the more that there is
    OUTLOOK = "outlook"  # nothing stands out
    # These explain a choice by what it passes over.
    MONEY_NEEDED = "money-needed"
    NO_BARGAIN = "no-bargain"
    NOTHING_MORE = "nothing-more"
    LEAST_MISSED = "least-missed"


class Motive(NamedTuple):
    why: Why
    number: int = 0
    card: str = ""  # a key in the deck
    goods: Goods = NOTHING
    source: str = ""  # the line of the score sheet that rose most

    def dump(self) -> list[Any]:
        return [self.why.value, self.number, self.card, self.goods.amounts(), self.source]

    @classmethod
    def load(cls, stored: Sequence[Any]) -> Self:
        why, number, card, goods, *source = stored
        return cls(Why(why), number, card, Goods(**goods), *source)


Weighed = Iterator[tuple[float, Motive]]


def between(worse: State, better: State, seat: int, at_stake: float = 0) -> Motive:
    weighed = [(LEAST_SHARE * at_stake, Motive(Why.OUTLOOK)), *_on_the_sheet(worse, better, seat)]
    if better.month != NEW_YEAR:
        weighed += _dangers(worse, better, seat)
        weighed += _earnings(worse, better, seat)
        weighed += _means(worse, better, seat, net=bool(at_stake))
    return max(weighed, key=lambda each: each[0])[1]  # the first, among equals


def _on_the_sheet(worse: State, better: State, seat: int) -> Weighed:
    was, now = score_sheet(worse, seat), score_sheet(better, seat)
    yield now.types - was.types, Motive(Why.TYPE, count_types(_cards(better, seat)))
    points = (now.total - now.types) - (was.total - was.types)
    lines = ["iki", "fish", "tobacco", "buildings"]
    if better.month == NEW_YEAR:  # until then, goods are for spending
        lines += ["koban", "lumber", "mon"]
    rise, line = max((getattr(now, line) - getattr(was, line), line) for line in lines)
    card = _best_payer(worse, better) if line == "iki" else ""
    yield min(points, rise), Motive(Why.POINTS, points, card, source=line)


def _best_payer(worse: State, better: State) -> str:
    """The card, if any, whose use paid IKI in the better turn alone."""
    paid = [event for event in better.log if event.kind is Kind.VISIT and event.took.iki]
    return next((event.card for event in paid if event not in worse.log), "")


def _dangers(worse: State, better: State, seat: int) -> Weighed:
    short = closing.rice_short(better, seat)
    urgency = 6 if better.month in CLOSINGS else 2.5
    yield urgency * (closing.rice_short(worse, seat) - short), Motive(Why.RICE, short)
    urgency = 3 if better.month == next_fire(better.month) else 1.5
    yield urgency * (_at_risk(worse, seat) - _at_risk(better, seat)), Motive(Why.SAFETY)


def _earnings(worse: State, better: State, seat: int) -> Weighed:
    closings = sum(month >= better.month for month in CLOSINGS)
    bonus = closing.nagaya_bonus(better, seat) - closing.nagaya_bonus(worse, seat)
    yield bonus * min(closings, 2), Motive(Why.NEIGHBOURS, bonus)
    pay = _salaries(better, seat)
    rise = _worth(pay) - _worth(_salaries(worse, seat))
    yield rise * closings, Motive(Why.SALARY, goods=pay)
    for card in better.players[seat].retired:
        if card not in worse.players[seat].retired:
            yield 1 + closings, Motive(Why.RETIREMENT, card=card.key)
    for card in _cards(better, seat):
        if card.power and card not in _cards(worse, seat):
            yield 1 + closings, Motive(Why.POWER, card=card.key)


def _means(worse: State, better: State, seat: int, *, net: bool) -> Weighed:
    more = better.players[seat].goods.minus(worse.players[seat].goods)
    if next_fire(better.month):
        yield 1.5 * more.fire, Motive(Why.FIRE_POWER)
    gained = Goods(*(max(amount, 0) for amount in more))._replace(iki=0, fire=0)
    # Goods that were only exchanged for others explain no more than the profit.
    profit = _worth(more._replace(iki=0, fire=0))
    yield profit if net else _worth(gained), Motive(Why.GOODS, goods=gained)


def _cards(state: State, seat: int) -> list[Card]:
    return [*state.cards(seat).values(), *state.players[seat].retired]


def _at_risk(state: State, seat: int) -> int:
    return sum(state.houses[house].owner == seat for house in fire.houses_at_risk(state))


def _salaries(state: State, seat: int) -> Goods:
    return reduce(Goods.plus, (pay for _, _, pay in closing.salaries(state, seat)), NOTHING)


def _worth(goods: Goods) -> float:
    return sum(amount * each for amount, each in zip(goods, ROUGH_WORTH, strict=True)) / 10
