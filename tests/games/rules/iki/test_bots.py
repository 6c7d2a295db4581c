"""The bots play whole, legal turns. Their strength is measured by the benchmark."""

from random import Random

import pytest

from games.rules.iki import bots
from games.rules.iki.state import Asked
from tests.games.rules.iki.tables import (
    IKI,
    play,
    random_match,
    table,
)


def take_turn(bot, state):
    *moves, last = IKI.bot_turn(bot, IKI.seen_by(state, state.to_move), Random(state.turn))
    midway = play(state, *moves)
    assert midway.turn == state.turn
    after = play(midway, last)
    assert after.turn > state.turn
    return after


def test_the_bots_finish_a_match():
    state = IKI.set_up(3, {}, Random(1))
    while state.to_move is not None:
        state = take_turn(IKI.bots[state.to_move], state)
    assert min(IKI.scores(state)) > 30


@pytest.mark.parametrize("bot", IKI.bots, ids=lambda bot: bot.name)
def test_a_bot_takes_over_at_any_step(bot):
    houses = {
        "A1": (0, "sawyer", 1),
        "A2": (0, "cooper", 2),
        "C1": (1, "ferryman", 2),
        "C2": (1, "shrine-maiden", 2),
    }
    rich = table(month=6, square=6, houses=houses, mon=9, rice=1, lumber=1, koban=1)
    paths = ["visit C1", "house A1"], ["visit C2"], ["shop 2", "building inn"], ["end", "house A1"]
    states = [play(rich, *path[:n]) for path in paths for n in range(1, len(path) + 1)]
    states += {state.asked: state for state in random_match(4, 1)[0][:-1]}.values()
    assert {state.asked for state in states} == set(Asked) - {Asked.OVER}
    for state in states:
        take_turn(bot, state)


def test_a_search_with_no_nodes_left_still_plays(monkeypatch):
    monkeypatch.setattr(bots, "NODES", 0)
    take_turn(bots.BANTO, table(Asked.ACTION, mon=9, sandals=3))
