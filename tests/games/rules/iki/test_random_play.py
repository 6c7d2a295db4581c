"""What must hold at every step of a match."""

import json
from random import Random

import pytest

from games.rules.iki import year
from games.rules.iki.board import HOUSES, SQUARES
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.refusals import refusal
from tests.games.rules.iki.tables import (
    CARDS,
    DECK,
    IKI,
    held,
    play,
    random_match,
)


@pytest.fixture(scope="module", params=[(2, 1), (3, 2), (4, 3), (4, 4)], ids=str)
def record(request):
    return random_match(*request.param)


def test_nothing_is_negative_and_kobun_are_conserved(record):
    for state in record[0]:
        for seat, player in enumerate(state.players):
            assert min(player.goods) >= 0
            assert player.goods.fire <= 10
            assert 0 <= state.free_kobun(seat) <= 4
        powers = [held(state, seat).fire for seat in state.fire_order]
        assert powers == sorted(powers, reverse=True)


def test_every_card_and_building_is_in_exactly_one_place(record):
    for state in record[0]:
        things = [*state.stacks, *state.starters, *state.buildings]
        things += [there.card for there in (*state.pool, *state.houses.values())]
        things += [card for player in state.players for card in player.retired]
        assert sorted([*state.gone, *(t.key for t in things)]) == sorted([*CARDS, *DECK.buildings])


def test_the_log_accounts_for_all_goods(record):
    end = record[0][-1]
    goods = [DECK.start] * len(end.players)
    for event in end.log:
        if event.seat is not None:
            coins = Goods(mon=event.number if event.kind is Kind.HIRE else 0)
            goods[event.seat] = goods[event.seat].plus(event.took).plus(coins).minus(event.paid)
    assert [g._replace(fire=min(g.fire, 10)) for g in goods] == [p.goods for p in end.players]
    assert len(end.history) == 13


def test_a_move_can_be_undone_and_reveals_nothing_until_the_turn_ends(record):
    states, moves = record
    for before, move, after in zip(states, moves, states[1:], strict=False):
        if move == "end" or move.startswith("way"):
            assert after.turn > before.turn
            assert not after.can_undo
        else:
            assert (after.turn, after.stacks, after.fires) == (
                before.turn,
                before.stacks,
                before.fires,
            )
            assert play(after, "undo") == before


def test_what_is_seen_does_not_depend_on_what_is_hidden(record):
    for state in record[0][::7]:
        seen = IKI.seen_by(state, None)
        assert seen == IKI.seen_by(year.shuffled(state, Random(1)), 0)
        stored = IKI.dump(seen)
        assert IKI.load(stored) == seen
        del stored["deck"]
        text = json.dumps(stored)
        assert not any(card.key in text for card in state.stacks)
        assert not any(earlier["fires"] for earlier in (stored, *stored["undo"]))


def test_a_seen_state_plays_the_legal_moves_and_refuses_all_others(record):
    everything = [
        "income",
        "end",
        "way flex",
        *(f"{verb} {n}" for verb in ("way", "shop") for n in "1234"),
    ]
    everything += [f"{verb} {house}" for verb in ("house", "visit") for house in HOUSES]
    everything += [f"square {n}{lap}" for n in SQUARES for lap in ("", " +8", " +16")]
    everything += [f"card {key}" for key in CARDS] + [f"building {key}" for key in DECK.buildings]
    for state in record[0][::5]:
        seen = IKI.seen_by(state, state.to_move)
        allowed = {move for move in everything if refusal(seen, move) is None}
        assert allowed == set(IKI.legal_moves(state))
        for move in allowed:
            play(seen, move)
