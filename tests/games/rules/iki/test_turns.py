"""The draft, the Way of Life, hiring, walking and undo."""

from dataclasses import replace
from random import Random

import pytest

from games.rules.errors import Malformed
from games.rules.iki import walking
from games.rules.iki.board import HOUSES
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked, Tenant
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


def drafted(seats):
    state = IKI.set_up(seats, {}, Random(3))
    while state.asked is not Asked.WAY:
        state = play(state, IKI.legal_moves(state)[0])
    return state


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_draft_runs_back_to_the_start_player(seats):
    state = drafted(seats)
    picks = [event for event in state.log if event.kind is Kind.DRAFT]
    assert [pick.seat for pick in picks] == list(state.fire_order[::-1])
    assert {pick.house[1] for pick in picks} == {"1"}
    assert state.to_move == state.start
    assert ("way flex" in IKI.legal_moves(state)) == (seats == 4)


@pytest.mark.parametrize(("seats", "slots"), [(2, "1 2 3 4"), (3, "1 2 3 4"), (4, "flex 1 2 3 4")])
def test_only_the_tables_own_slots_can_be_ranked_beforehand(seats, slots):
    orders = list(IKI.decisions_ahead(drafted(seats), 0)[0].orders)
    assert orders == [f"way {slot}" for slot in slots.split()] == IKI.legal_moves(drafted(seats))


def test_turns_go_in_slot_order_and_flex_only_moves():
    state = drafted(4)
    a, b, c, d = state.fire_order
    assert "already chosen" in refused(play(state, "way 4"), "way 4")
    state = play(state, "way 4", "way flex", "way 1", "way 3")
    assert state.queue == (b, c, d, a)
    assert not state.can_undo
    assert "no income" in refused(state, "income")
    assert [route.sandals for route in walking.routes(state)] == [0, 0, 0, 0, 1]


def test_hiring_gains_the_bonus_and_pays_the_corner_fee():
    cost = CARDS["plasterer"].cost
    state = with_pool(table(Asked.ACTION, mon=cost + 2), "plasterer")
    state = play(state, "card plasterer", "house C4")
    assert (held(state), state.pool, state.free_kobun(0)) == (CARDS["plasterer"].bonus, (), 3)


def test_hiring_needs_mon_and_a_kobun():
    state = with_pool(table(Asked.ACTION), "book-lender")
    assert refused(state, "card book-lender") == "You are 1 mon short."
    assert "card book-lender" in IKI.legal_moves(with_retired(state, "hiring-agent"))
    houses = {house: (0, card.key, 1) for house, card in zip(HOUSES, DECK.starters, strict=False)}
    state = with_pool(table(Asked.ACTION, houses=houses, mon=9), "book-lender")
    assert "workers are busy" in refused(state, "card book-lender")


def test_a_lap_grows_and_retires_only_the_walkers_cards():
    houses = {
        "A1": (0, "sawyer", 1),
        "A2": (0, "cooper", 3),
        "A3": (1, "engraver", 1),
        "A4": (0, "inn"),
    }
    state = play(table(Asked.MOVE, square=8, houses=houses), "square 1")
    assert {house: t.level for house, t in state.houses.items()} == {"A1": 2, "A3": 1, "A4": 0}
    assert state.mover.retired == (CARDS["cooper"],)


def test_sandals_lengthen_the_walk_even_round_the_ring():
    state = table(Asked.MOVE, sandals=8)
    assert held(play(state, "square 6")).sandals == 6
    assert held(play(state, "square 4 +8")).sandals == 0
    assert "needed: 9. You have 8" in refused(state, "square 5 +8")


@pytest.mark.parametrize(("square", "level", "reach"), [(8, 3, 2), (8, 2, 1), (7, 3, 1)])
def test_an_ox_cart_adds_its_step_only_after_it_retires(square, level, reach):
    state = table(Asked.MOVE, square=square, houses={"A1": (0, "ox-cart", level)})
    assert len(IKI.legal_moves(state)) == reach


def test_two_carts_that_retire_together_cannot_pay_for_a_step_before_the_lap():
    state = table(Asked.MOVE, square=7, houses={"A1": (0, "ox-cart", 3)})
    state = state.with_house("A2", Tenant(0, replace(CARDS["ox-cart"], key="handcart"), 3))
    assert "needed: 1. You have 0" in refused(state, "square 2")
    shod = state.trade(0, take=Goods(sandals=1))
    assert [route.sandals for route in walking.routes(shod)] == [0, 1, 1, 1]


def test_a_retired_ox_cart_is_used_before_sandals():
    state = with_retired(table(Asked.MOVE, sandals=1), "ox-cart")
    assert [route.sandals for route in walking.routes(state)] == [0, 0, 1]


def test_undo_steps_back_over_forced_steps_and_leaves_no_events():
    start = table(Asked.ACTION, square=2)
    state = play(start, "income")
    assert (state.mover.square, state.asked) == (3, Asked.DEAL)
    done = play(state, "shop 1")
    assert (IKI.legal_moves(done), done.turn) == (["end"], start.turn)
    assert play(done, "undo") == state
    assert play(done, "undo", "undo") == start
    assert refused(start, "undo") == refused(play(done, "end"), "undo")


def test_a_turn_without_any_choice_is_taken_whole():
    state = table().with_player(1, slot="1", square=3, goods=Goods()).but(queue=(0, 1), pool=())
    state = state.with_player(2, pipes=DECK.pipes, pouches=DECK.pouches)
    state = play(state, "end")
    assert (state.month, state.players[1].square, held(state, 1).mon) == (3, 4, 4)


@pytest.mark.parametrize("move", ["way 5", "house E1", "square 9", "square 1 +3", "end ", "shop 0"])
def test_what_is_no_move_is_malformed(move):
    with pytest.raises(Malformed):
        play(table(), move)
