"""Shops, abilities and buildings."""

import pytest

from games.rules.iki import dealing
from games.rules.iki.goods import Goods
from games.rules.iki.scoring import score_sheet
from tests.games.rules.iki.tables import (
    CARDS,
    DECK,
    held,
    play,
    refused,
    table,
    with_retired,
)


@pytest.mark.parametrize(
    ("square", "move", "before", "after"),
    [
        (1, "shop 1", Goods(mon=2), Goods(sandals=2)),
        (2, "shop 1", Goods(mon=3), Goods(rice=2)),
        (3, "shop 1", Goods(), Goods(fire=1)),
        (5, "shop 1", Goods(rice=2), Goods(rice=1, mon=4)),
        (5, "shop 2", Goods(sandals=1), Goods(mon=4)),
        (6, "shop 1", Goods(mon=3), Goods(rice=2)),
        (8, "shop 2", Goods(mon=6), Goods(koban=1)),
        (8, "shop 3", Goods(), Goods(mon=2)),
    ],
)
def test_a_shop_deals_once(square, move, before, after):
    state = play(table(square=square, **before.amounts()), move)
    assert held(state) == after
    assert "already used this shop" in refused(state, "shop 1")


def test_a_gain_at_ten_still_counts_as_the_latest():
    state = play(table(fire=10).trade(1, take=Goods(fire=10)), "shop 1")
    assert (held(state).fire, state.fire_order) == (10, (0, 1, 2))


def test_a_pipe_and_a_pouch_are_one_deal():
    start = table(square=4, houses={"B3": (1, "book-lender", 1)}, mon=20)
    state = play(start, "shop 2", "shop 1")
    assert held(state) == Goods(mon=16, fire=1)
    assert [offer.ware.key for offer in dealing.offers(state, 4)] == ["pipe-2", "pouch-2"]
    refused(state, "shop 1")
    refused(play(start, "shop 1", "visit B3"), "shop 2")


def test_one_fish_a_season_and_new_year_is_winter():
    state = play(table(month=12, square=7, mon=20), "shop 2").but(dealt=(), month=13)
    assert [offer.ware.key for offer in dealing.offers(state, 7)] == ["winter-cheap"]
    assert "one fish" in refused(state, "shop 1")


@pytest.mark.parametrize(("owner", "month", "level"), [(1, 2, 2), (0, 2, 1), (1, 13, 1)])
def test_only_a_rivals_card_grows_and_not_at_new_year(owner, month, level):
    houses = {"B1": (owner, "book-lender", 1), "B2": (1, "seamstress", 1), "C1": (1, "sawyer", 1)}
    start = table(month=month, houses=houses)
    state = play(start, "visit B1")
    assert state.houses["B1"].level == level
    assert "only one card" in refused(state, "visit B2")
    assert "not beside the shop" in refused(start, "visit C1")


def test_an_ability_grows_an_own_card():
    houses = {"A1": (0, "sawyer", 1), "A2": (0, "cooper", 2), "B1": (1, "shrine-maiden", 2)}
    state = play(table(houses=houses, mon=5), "visit B1")
    assert "not yours" in refused(state, "house B1")
    assert [tenant.level for tenant in play(state, "house A1").houses.values()] == [2, 2, 3]
    assert "New Year" in refused(table(month=13, houses=houses, mon=5), "visit B1")


def test_a_swapped_card_grows_where_it_lands():
    houses = {"A4": (0, "sawyer", 1), "B1": (1, "ferryman", 2), "C1": (0, "inn")}
    state = play(table(houses=houses), "visit B1", "house B1")
    assert state.houses["A4"] == (1, CARDS["ferryman"], 3)
    assert state.houses["B1"] == (0, CARDS["sawyer"], 1)


def test_an_ability_may_count_something():
    state = table(houses={"B1": (1, "almanac-seller", 3)})
    assert "nothing" in refused(state, "visit B1")
    state = play(with_retired(state, "sawyer", "cooper"), "visit B1")
    assert held(state) == CARDS["almanac-seller"].ability.take.times(2)


def test_building_at_the_builders():
    assert "too little lumber or koban" in refused(table(square=6, mon=1, koban=1), "shop 2")
    state = play(table(square=6, mon=2, lumber=1, koban=1), "shop 2")
    assert "1 lumber short" in refused(state, "building shrine")
    state = play(state, "building inn")
    assert "corner" in refused(state, "house A4")
    state = play(state, "house C1")
    assert (held(state), state.free_kobun(0)) == (Goods(mon=1), 3)
    assert DECK.buildings["inn"] not in state.buildings
    assert "building" in refused(state, "visit C1")


def test_building_by_an_ability_has_no_builders_fee():
    state = table(houses={"B1": (1, "carpenter", 1)}, lumber=1, koban=1, rice=9)
    state = play(state, "visit B1", "building rice-store", "house A1")
    assert (score_sheet(state, 0).buildings, state.houses["B1"].level) == (28, 2)
