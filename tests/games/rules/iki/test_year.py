"""Month ends, fires, closings, New Year and the result."""

from random import Random

from games.rules.iki import fire
from games.rules.iki.deck import Season
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.scoring import count_types
from games.rules.iki.state import Asked
from tests.games.rules.iki.tables import (
    CARDS,
    IKI,
    held,
    play,
    table,
    with_retired,
)


def test_the_pool_gathers_coins_and_goes_with_its_season():
    state = play(table(month=1), "end")
    assert [coins for _, coins in state.pool] == [1] * 4 + [0] * 4
    state = play(state.but(asked=Asked.DEAL, queue=(0,)), "end")
    assert [coins for _, coins in state.pool] == [2] * 4 + [1] * 4 + [0] * 4
    state = play(state.but(asked=Asked.DEAL, queue=(0,)), "end")
    assert [(card.season, coins) for card, coins in state.pool] == [(Season.SUMMER, 0)] * 4


def test_a_closing_pays_each_level_and_the_retired_and_then_feeds():
    houses = {"A1": (0, "sawyer", 2), "A2": (0, "cooper", 3)}
    state = play(with_retired(table(month=6, houses=houses, rice=3), "engraver"), "end")
    pay = (
        CARDS["sawyer"].salary[1].plus(CARDS["cooper"].salary[2]).plus(CARDS["engraver"].salary[2])
    )
    assert held(state) == pay.plus(Goods(iki=4, rice=1))
    assert state.history[-1] == IKI.scores(state)


def test_without_rice_every_card_goes_unasked():
    state = play(table(month=3, houses={"A1": (0, "sawyer", 1), "A2": (0, "cooper", 2)}), "end")
    assert (state.month, state.houses) == (4, {})


def test_a_rescue_works_once_and_never_for_a_building():
    houses = {"A1": (0, "inn"), "A2": (0, "sawyer", 1), "A3": (0, "cooper", 2)}
    state = fire.burn(with_retired(table(houses=houses), "firefighter"), "A", 5)
    assert (list(state.houses), state.gone) == (["A2"], ("inn", "cooper"))


def test_a_stopped_fire_spares_the_houses_behind():
    houses = {"A1": (0, "sawyer", 1), "A2": (1, "cooper", 2), "B1": (1, "engraver", 1)}
    assert fire.houses_at_risk(table(houses=houses, fire=5)) == {"B1"}


def test_at_new_year_any_square_is_free_and_the_order_is_fixed():
    state = play(table(month=12, square=8).trade(2, take=Goods(fire=1)), "end")
    assert (state.queue, state.pool, len(IKI.legal_moves(state))) == ((2, 0, 1), (), 8)
    state = play(state, *["square 3", "shop 1", "end"] * 3)
    assert [event.seat for event in state.log if event.kind is Kind.MOVE] == [2, 0, 1]
    assert IKI.scores(state) == (0, 0, 0)
    assert IKI.ranks(state) == (3, 2, 1)  # the tie goes by fire order


def test_the_puppeteer_is_whichever_type_is_missing():
    assert count_types(CARDS[key] for key in ("puppeteer", "ox-cart")) == 2
    assert count_types(CARDS.values()) == 5


def test_an_abort_does_not_draw_another_start_player():
    state = IKI.set_up(4, {}, Random(1))
    assert {IKI.set_up_rematch(state, None, Random(n)).start for n in range(9)} == {state.start}
