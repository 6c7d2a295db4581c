"""Nine cases worked by hand. The first four are the rulebook's examples."""

import pytest

from games.rules.iki import closing, fire, walking
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import Asked
from tests.games.rules.iki.tables import (
    CARDS,
    DECK,
    IKI,
    held,
    play,
    refused,
    table,
    with_pool,
    with_retired,
)


def test_hiring_with_the_coins_on_the_card():
    state = play(with_pool(table(Asked.ACTION, month=3), "book-lender", 2), "card book-lender")
    assert "corner house costs 2 mon" in refused(state, "house B4")
    assert held(play(state, "house B2")).mon == 1


def test_a_turn():
    houses = {"D3": (1, "ukiyo-e-artist", 1)}
    state = table(Asked.ACTION, square=4, slot="3", houses=houses, mon=3, sandals=1, iki=5)
    state = play(state, "income", "square 8")
    assert refused(state, "shop 1") == "You are 5 mon short."
    assert held(play(state, "visit D3", "shop 1")) == Goods(iki=4, koban=2)


def test_nagaya_bonus():
    houses = {
        "A1": (0, "salt-peddler", 1),
        "A2": (0, "soba-stand", 1),
        "A3": (1, "book-lender", 1),
        "A4": (2, "plasterer", 1),
    }
    assert [closing.nagaya_bonus(table(houses=houses), seat) for seat in range(3)] == [6, 3, 0]


@pytest.mark.parametrize(
    ("yellow", "left", "last"), [(5, ["A4"], Kind.FIRE_STOPS), (4, [], Kind.FIRE_BURNS)]
)
def test_august_fire(yellow, left, last):
    houses = {"A1": (0, "sawyer", 1), "A2": (1, "cooper", 2), "A4": (0, "engraver", 1)}
    state = table(month=8, houses=houses, fire=yellow).trade(1, take=Goods(fire=5))
    assert fire.houses_at_risk(state) == houses.keys() - left
    state = play(state.but(fires=("A", "B")), "end")
    assert list(state.houses) == left
    assert [(event.kind, event.number) for event in state.log[1:6]] == [
        (Kind.FIRE, 8),
        (Kind.FIRE_BURNS, 8),
        (Kind.FIRE_BURNS, 7),
        (Kind.FIRE_PASSES, 6),
        (last, 5),
    ]


def test_corner_group():
    state = table(houses={"A3": (0, "sawyer", 1), "A4": (0, "cooper", 2), "C4": (1, "engraver", 1)})
    assert [closing.nagaya_bonus(state, seat) for seat in range(2)] == [6, 2]
    assert closing.nagaya_gain(state.without("A4"), 0, CARDS["cooper"], "A4") == 6


def test_fire_order():
    assert table().trade(1, take=Goods(fire=1)).trade(2, take=Goods(fire=1)).fire_order == (2, 1, 0)


def test_route():
    state, walked = table(square=0), []
    for slot in "424":
        (route,) = walking.routes(state.with_player(0, slot=slot))
        state = walking.walk(state, route)
        walked.append((route.square, route.laps))
    assert walked == [(4, 0), (6, 0), (2, 1)]


def test_feeding():
    houses = {
        "A1": (0, "sawyer", 1),
        "B1": (0, "cooper", 2),
        "C1": (0, "engraver", 1),
        "D1": (0, "inn"),
    }
    state = with_retired(table(month=6, houses=houses, rice=1), "eel-griller")
    assert (closing.rice_needed(state, 0), closing.rice_short(state, 0)) == (3, 1)
    state = play(state, "end")
    assert (state.asked, state.short, held(state).rice) == (Asked.STARVE, 1, 0)
    assert IKI.legal_moves(state) == ["house A1", "house B1", "house C1"]
    state = play(state, "house B1", "end")
    assert (state.month, list(state.houses)) == (7, ["A1", "C1", "D1"])


def test_final_score():
    state = table(houses={"A1": (0, "inn")}, iki=40, koban=1, lumber=2, mon=7)
    state = with_retired(state, "salt-peddler", "sawyer", "tea-seller", "plasterer")
    fish = tuple(DECK.wares[key] for key in ("spring-cheap", "summer-cheap", "autumn-dear"))
    state = state.with_player(0, fish=fish, pipes=DECK.pipes[:2], pouches=DECK.pouches[:2])
    assert score_sheet(state, 0) == (40, 16, 14, 10, 12, 3, 2, 1)
    assert score_sheet(state, 0).total == 98
