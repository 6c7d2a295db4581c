"""Ways to come by a position in a test: draw it, or have Hypothesis play one."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import FullBoard, Position, deal_text

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


def drawn(picture, full_board=FullBoard.DRAW):
    """The deal is on the left, and on the right the tokens, numbered as played. X opens."""
    rows = [row.split() for row in picture.strip().splitlines()]
    deal = "".join(tile for row in rows for tile in row[:4])
    marks = [mark for row in rows for mark in row[4:]]
    cell_of = {mark: name for mark, name in zip(marks, CELL_NAMES, strict=True) if mark != "."}
    moves = [cell_of[f"{'OX'[number % 2]}{number}"] for number in range(1, len(cell_of) + 1)]
    return Position.parse(" ".join([deal, *moves]), full_board)


@st.composite
def positions(draw, fewest_moves=0, most_moves=16, finished=True):
    """A game played at random, which stops short if it ends or if `finished` forbids it to."""
    deal = tuple(draw(st.permutations(range(16))))
    position = Position(deal, full_board=draw(st.sampled_from(FullBoard)))
    for _ in range(draw(st.integers(fewest_moves, most_moves))):
        onward = [position.play(cell) for cell in position.legal_moves]
        onward = [after for after in onward if finished or not after.outcome]
        if not onward:
            break
        position = draw(st.sampled_from(onward))
    return position


def names(cells):
    return [CELL_NAMES[cell] for cell in cells]


def as_text(position):
    """The position as `naive` takes it."""
    return deal_text(position.deal), names(position.moves), position.full_board.value
