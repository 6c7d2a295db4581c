import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import Position
from games.rules.okiya.review import HUMAN_SIGHT, GameReview, Tally, judge, review
from tests.factories import DEAL, OPENER_LINE
from tests.games.rules.okiya import naive
from tests.games.rules.okiya.positions import as_text, positions, seeded


def sign(value):
    return (value > 0) - (value < 0)


@settings(seeded, max_examples=15)
@given(positions(7, 12, finished=False).filter(lambda position: position.tiles_left < 10))
def test_judgements_agree_with_plain_minimax(position):
    results = {cell: sign(value) for cell, value in naive.move_values(*as_text(position)).items()}
    best = max(results.values())
    for cell in position.legal_moves:
        judged = judge(position, cell)
        assert (judged.before, judged.after) == (best, results[CELL_NAMES[cell]])
        assert judged.could_err == (len(set(results.values())) > 1)
        assert bool(judged.better) == judged.is_mistake
        if position.tiles_left <= HUMAN_SIGHT:
            assert judged.luck == 1
        if judged.is_mistake:
            end = position
            for onward in judged.better:
                end = end.play(onward)
            assert end.outcome.winner == (position.to_move if best else None)


def test_a_whole_game():
    game = review(Position.parse(f"{DEAL} {OPENER_LINE}"))
    assert game.leaders == [0, None, 0, 0, 0, 0, 0, 0]
    opening = game.moves[0]
    assert (CELL_NAMES[opening.better[0]], opening.luck) == ("d2", 1 / 12)  # the only win
    assert (game.tally(0).sound, game.tally(0).choices) == (3, 4)
    assert (game.tally(1).sound, game.tally(1).choices) == (0, 1)  # then every tile lost
    assert GameReview.load(json.loads(json.dumps(game.dump()))).tally(0) == game.tally(0)


def test_a_game_without_moves_still_has_a_leader():
    assert review(Position.parse(DEAL)).leaders == [0]


SOLVER = Tally(games=20, deep=40, deep_sound=40, expected=18, variance=8)


@pytest.mark.parametrize(
    ("tally", "implausible"),
    [
        (SOLVER, True),
        (replace(SOLVER, games=19), False),
        (Tally(games=50, choices=200, sound=200), False),  # nothing was hard
        (Tally(games=20, deep=8, deep_sound=8, expected=4, variance=2), False),  # a lucky run
        (Tally(games=400, deep=800, deep_sound=550, expected=400, variance=160), False),  # an eye
    ],
)
def test_what_is_implausible(tally, implausible):
    assert tally.is_implausible == implausible


@settings(seeded, max_examples=25)
@given(positions(8, 12, finished=False).filter(lambda p: p.tiles_left < 9), st.integers(-7, 8))
def test_a_pairs_judgements_agree_with_plain_minimax(position, par):
    values, needed = naive.move_values(*as_text(position)), -par if position.to_move else par
    best = max(values.values())
    for cell in position.legal_moves:
        judged, value = judge(position, cell, par), values[CELL_NAMES[cell]]
        assert (judged.before, judged.after) == (sign(best - needed), sign(value - needed))
        plain = judge(position, cell)
        assert plain.tiles_lost == (best - value if sign(best) == sign(value) else 0)
        if plain.tiles_lost:
            assert values[CELL_NAMES[plain.best]] == best


def test_a_review_that_was_stored_without_lost_tiles_still_loads():
    [move] = GameReview.load([1, [1, 0, True, 0.5, [7, 2], 5]]).moves
    assert (move.is_mistake, move.answer, move.tiles_lost, move.best) == (True, 5, 0, None)
