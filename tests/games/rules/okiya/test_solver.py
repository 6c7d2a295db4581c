import csv
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.okiya import solver
from games.rules.okiya.garden import CELL_NAMES, CELLS, parse_cell
from games.rules.okiya.kernel import PlainKernel
from games.rules.okiya.position import FullBoard, Position
from games.rules.okiya.solver import Verdict, move_values, solve
from tests.games.rules.okiya import naive
from tests.games.rules.okiya.positions import as_text, drawn, names, positions, seeded

WINNERS = {"first": 0, "second": 1, "draw": None}


@pytest.fixture(scope="module", params=["compiled", "plain"], autouse=True)
def either_form(request):
    compiled = request.param == "compiled"
    kernel = request.getfixturevalue("compiled_kernel") if compiled else PlainKernel()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "kernel", kernel)
        yield


def known_verdicts():
    lines = Path(__file__).with_name("verdicts.tsv").read_text().splitlines()
    for row in csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"):
        position = Position.parse(row["position"], FullBoard(row["full_board"]))
        yield position, (WINNERS[row["result"]], int(row["tiles_left"]))


def ending(position):
    verdict = solve(position)
    return verdict.winner, verdict.tiles_left


def test_the_published_deal_has_one_winning_opening():
    position = Position.parse("e4b97ca3815062df")
    assert solve(position) == Verdict(winner=0, tiles_left=3, best=parse_cell("d2"))
    assert names(cell for cell, value in move_values(position).items() if value > 0) == ["d2"]


def test_a_finished_game_has_a_verdict_but_no_move():
    position = drawn("""
        c 8 7 0     O6  X5  .   .
        1 5 3 6     O2  X3  .   .
        e d b f     O8  X7  .   .
        4 9 2 a     O4  .   X1  .
    """)
    assert solve(position) == Verdict(winner=1, tiles_left=8, best=None)
    assert move_values(position) == {}
    assert solver.value(position) == -9


@pytest.mark.parametrize(("full_board", "winner"), [(FullBoard.DRAW, None), (FullBoard.BLOCKED, 1)])
def test_the_full_board_rule_decides_a_game_with_no_shape_in_it(full_board, winner):
    picture = """
        7 9 8 2     O8  O10 X3  O12
        5 e f 1     O6  X15 O14 X11
        0 6 3 c     X1  X7  X13 O4
        d a b 4     X5  .   X9  O2
    """
    assert solve(drawn(picture, full_board)) == Verdict(winner, 0, parse_cell("b4"))


def test_verdicts_agree_with_independent_solvers_even_from_several_threads():
    expected = dict(known_verdicts())
    assert len(expected) > 300
    with ThreadPoolExecutor(4) as threads:
        assert dict(zip(expected, threads.map(ending, expected), strict=True)) == expected


@seeded
@given(positions(fewest_moves=9, most_moves=15, finished=False))
def test_values_and_the_best_move_agree_with_naive_minimax(position):
    expected = naive.move_values(*as_text(position))
    assert {CELL_NAMES[cell]: value for cell, value in move_values(position).items()} == expected
    assert CELL_NAMES[solve(position).best] == max(expected, key=expected.get)
    assert solver.value(position) == max(expected.values())


@seeded
@given(positions(fewest_moves=4, finished=False), st.integers(1, 5))
def test_short_sighted_values_agree_with_naive_minimax(position, sight):
    values = {CELL_NAMES[cell]: value for cell, value in move_values(position, sight).items()}
    assert values == naive.move_values(*as_text(position), sight)


@seeded
@given(positions(fewest_moves=3, most_moves=8))
def test_best_play_ends_as_the_verdict_says(position):
    foretold = ending(position)
    while not position.outcome:
        position = position.play(solve(position).best)
    assert (position.outcome.winner, position.tiles_left) == foretold


@seeded
@given(positions(fewest_moves=4, most_moves=9), st.integers(0, 3), st.booleans())
def test_turning_or_mirroring_the_garden_changes_nothing(position, turns, mirror):
    def moved(cell):
        row, column = divmod(cell, 4)
        for _ in range(turns):
            row, column = column, 3 - row
        return 4 * row + (3 - column if mirror else column)

    deal = tuple(position.deal[cell] for cell in sorted(CELLS, key=moved))
    image = replace(position, deal=deal, moves=tuple(map(moved, position.moves)))
    assert move_values(image) == {moved(c): value for c, value in move_values(position).items()}


@seeded
@given(
    positions(fewest_moves=4, most_moves=9),
    st.permutations(range(4)),
    st.permutations(range(4)),
    st.booleans(),
)
def test_renaming_or_swapping_plants_and_symbols_changes_nothing(position, plants, symbols, swap):
    def renamed(tile):
        plant, symbol = plants[tile // 4], symbols[tile % 4]
        return 4 * symbol + plant if swap else 4 * plant + symbol

    image = replace(position, deal=tuple(map(renamed, position.deal)))
    assert move_values(image) == move_values(position)
