from random import Random

import pytest
from hypothesis import given

from games.rules.errors import IllegalMove, Malformed
from games.rules.okiya.garden import CELLS
from games.rules.okiya.position import FullBoard, Outcome, Position, Reason, shuffled_deal
from tests.games.rules.okiya import naive
from tests.games.rules.okiya.positions import as_text, drawn, names, positions, seeded

DEAL = "e4b97ca3815062df"
NO_SHAPE = """
    7 9 8 2     O8  O10 X3  O12
    5 e f 1     O6  X15 O14 X11
    0 6 3 c     X1  X7  X13 O4
    d a b 4     X5  O16 X9  O2
"""


def test_a_row_wins():
    position = drawn("""
        b 8 2 4     .   .   .   .
        7 a e d     O6  .   O4  .
        f 9 3 0     .   .   .   O2
        6 5 c 1     X5  X7  X3  X1
    """)
    assert position.outcome == Outcome(0, Reason.LINE, ((12, 13, 14, 15),))
    assert position.tiles_left == 9
    assert position.legal_moves == ()


def test_a_column_wins():
    position = drawn("""
        c 8 7 0     O6  X5  .   .
        1 5 3 6     O2  X3  .   .
        e d b f     O8  X7  .   .
        4 9 2 a     O4  .   X1  .
    """)
    assert position.outcome == Outcome(1, Reason.LINE, ((0, 4, 8, 12),))


def test_a_long_diagonal_wins():
    position = drawn("""
        b 2 d 4     X5  .   .   O8
        a 5 0 e     .   X7  O2  .
        6 7 3 c     .   O6  X3  X1
        f 1 9 8     O4  .   .   .
    """)
    assert position.outcome == Outcome(1, Reason.LINE, ((3, 6, 9, 12),))


def test_a_square_wins():
    position = drawn("""
        8 a 9 5     .   O4  X3  X7
        4 d 2 3     .   .   X5  X1
        6 c f b     O6  .   .   O2
        e 7 1 0     .   .   .   .
    """)
    assert position.outcome == Outcome(0, Reason.SQUARE, ((2, 3, 6, 7),))


def test_leaving_no_tile_to_take_wins():
    position = drawn("""
        e c 0 2     .   O4  X3  X1
        1 7 a b     O2  X7  .   O6
        4 6 d 5     .   .   .   .
        f 3 8 9     X5  O8  .   .
    """)
    assert position.outcome == Outcome(1, Reason.BLOCKED)


def test_one_token_can_finish_two_shapes():
    position = drawn("""
        1 b 6 a     O4  .   .   O8
        c 2 f 4     O2  .   O6  .
        5 8 3 d     O10 .   X5  X1
        e 0 9 7     X7  X3  X9  X11
    """)
    assert position.outcome == Outcome(0, Reason.LINE, ((12, 13, 14, 15), (10, 11, 14, 15)))


def test_a_full_board_is_a_draw_by_default():
    assert drawn(NO_SHAPE).outcome == Outcome(None, Reason.FULL_BOARD)


def test_a_full_board_can_block_the_opener():
    assert drawn(NO_SHAPE, FullBoard.BLOCKED).outcome == Outcome(1, Reason.FULL_BOARD)


@pytest.mark.parametrize("full_board", FullBoard)
def test_a_shape_made_with_the_16th_tile_wins(full_board):
    picture = """
        8 b e a     O4  O16 O10 X11
        7 d 1 3     X13 O6  O8  O14
        4 f 6 9     X1  X15 O12 X5
        2 c 0 5     X9  O2  X3  X7
    """
    assert drawn(picture, full_board).outcome == Outcome(1, Reason.SQUARE, ((1, 2, 5, 6),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{DEAL} b2", "The first tile must come from the border, and b2 is inside."),
        (f"{DEAL} d2 c1 d2", "The tile at d2 is already taken."),
        (f"{DEAL} d2 a1", "The tile at a1 shows neither maple nor rain."),
        ("b8247aedf93065c1 d4 d3 c4 c2 a4 a2 b4 a1", "The game ended before a1."),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(text, message):
    with pytest.raises(IllegalMove) as refusal:
        Position.parse(text)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A deal is 16 hex digits, one for each tile."),
        (DEAL[:15], "A deal is 16 hex digits, one for each tile."),
        (DEAL[:15] + "g", "A deal is 16 hex digits, one for each tile."),
        (DEAL[:15] + "4", "The deal has tile 4 more than once."),
        (f"{DEAL} e1", "“e1” is not a cell. Cells run from a1 to d4."),
        (f"{DEAL} {'z' * 99}", f"“{'z' * 20}” is not a cell. Cells run from a1 to d4."),
    ],
)
def test_malformed_text_is_refused_with_its_reason(text, message):
    with pytest.raises(Malformed) as refusal:
        Position.parse(text)
    assert str(refusal.value) == message


def test_notation_counts_rows_from_the_top_and_ignores_case_and_spacing():
    position = Position.parse(" E4B97CA3815062DF \t D2  c1\n")
    assert position.deal[:4] == (14, 4, 11, 9)
    assert position.moves == (7, 2)
    assert position.top == 11
    assert str(position) == f"{DEAL} d2 c1"


@seeded
@given(positions())
def test_notation_reads_back(position):
    assert Position.parse(str(position), position.full_board) == position


def test_a_shuffle_deals_every_tile_once():
    assert sorted(shuffled_deal(Random(1))) == list(range(16))


@seeded
@given(positions(fewest_moves=16))
def test_every_step_of_a_game_agrees_with_the_naive_rules(game):
    for played in range(len(game.moves) + 1):
        position = Position(game.deal, game.moves[:played], game.full_board)
        deal, moves, full_board = as_text(position)
        result = naive.result(deal, moves, full_board)
        outcome = position.outcome
        assert (outcome and {0: "first", 1: "second", None: "draw"}[outcome.winner]) == result
        assert names(position.legal_moves) == ([] if result else naive.takeable(deal, moves))


@seeded
@given(positions())
def test_no_other_move_can_be_played(position):
    for cell in set(CELLS).difference(position.legal_moves):
        with pytest.raises(IllegalMove):
            position.play(cell)


def test_states_number_as_published():
    """The counts are from A. Iurasov, "Strongly Solving Okiya", 2026."""
    level = [Position.parse(DEAL)]
    for published in 12, 72, 360, 1524, 6866, 24198, 90332:
        onward = (position.play(cell) for position in level for cell in position.legal_moves)
        level = {
            (frozenset(p.tokens(0)), frozenset(p.tokens(1)), p.top): p for p in onward
        }.values()
        assert len(level) == published
