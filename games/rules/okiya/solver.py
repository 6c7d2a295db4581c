"""Best play from any position, with the winner hurrying and the loser holding out.

A *value* is for the player to move: `n + 1` for a win with `n` tiles left, `-(n + 1)` for such a
loss, and 0 for a draw. Higher is always better.

Each call has its own memory and drops it on returning, so any thread may call at any time.
"""

from dataclasses import dataclass
from fractions import Fraction

from games.rules.okiya.bitboards import bits, new_memory
from games.rules.okiya.garden import Cell
from games.rules.okiya.kernel import Kernel
from games.rules.okiya.position import FullBoard, Position

WHOLE_GAME = 16  # moves

kernel = Kernel()


@dataclass(frozen=True)
class Verdict:
    """How best play ends. `winner` is None in a draw, and `best` in a finished game."""

    winner: int | None
    tiles_left: int
    best: Cell | None


def value(position: Position) -> int:
    """The exact value for the player to move. A finished game is lost or drawn for them."""
    return _Solver(position).value(position)


def solve(position: Position) -> Verdict:
    """Of several best moves, the verdict names the first in reading order."""
    solver = _Solver(position)
    value = solver.value(position)
    best = next(
        (cell for cell in position.legal_moves if solver.keeps(position, cell, value)), None
    )
    if value == 0:
        return Verdict(None, 0, best)
    winner = position.to_move if value > 0 else 1 - position.to_move
    return Verdict(winner, abs(value) - 1, best)


def move_values(position: Position, sight: int = WHOLE_GAME) -> dict[Cell, int]:
    """The value of each legal move to its player.

    An ending more than `sight` moves away, counting this one, goes unseen and is valued as a draw.
    """
    solver = _Solver(position)
    smallest = horizon(position, sight)
    return {cell: -solver.value(position.play(cell), smallest) for cell in position.legal_moves}


def horizon(position: Position, sight: int) -> int:
    """The size of the smallest value that comes from an ending within `sight` moves."""
    return max(1, position.tiles_left - sight + 1)


def hopes(position: Position, needed: int, sight: int) -> dict[Cell, Fraction]:
    """Each move, with the share of the replies to it that let its player reach a value.

    `sight` is as in `move_values`. A move that ends the game has no replies, and a share of 0.
    """
    solver, smallest = _Solver(position), horizon(position, sight)
    shares = {}
    for cell in position.legal_moves:
        after = position.play(cell)
        values = [solver.value(after.play(reply), smallest) for reply in after.legal_moves]
        shares[cell] = Fraction(sum(value >= needed for value in values), len(values) or 1)
    return shares


def traps(position: Position) -> dict[Cell, Fraction]:
    """Each best move, with the share of the replies to it that are not best in their turn.

    A move that ends the game has no replies, and a share of 0.
    """
    solver = _Solver(position)
    value = solver.value(position)
    shares = {}
    for cell in position.legal_moves:
        if solver.keeps(position, cell, value):
            after = position.play(cell)
            mistakes = sum(not solver.keeps(after, reply, -value) for reply in after.legal_moves)
            shares[cell] = Fraction(mistakes, len(after.legal_moves) or 1)
    return shares


class _Solver:
    """Questions about the positions of one game, which share what the search has learnt."""

    def __init__(self, position: Position) -> None:
        self._memory = new_memory(position.deal)
        self._last_tile = 1 if position.full_board is FullBoard.BLOCKED else 0

    def value(self, position: Position, horizon: int = 1) -> int:
        """The value, or 0 if its size is below `horizon`."""
        # The players take turns, so each can only win on every second tile.
        wins = range(position.tiles_left, horizon - 1, -2)
        losses = range(position.tiles_left + 1, horizon - 1, -2)
        value = 0
        for win in reversed(wins):
            if not self._reaches(position, win):
                break
            value = win
        if value:
            return value
        for loss in reversed(losses):
            if self._reaches(position, 1 - loss):
                break
            value = -loss
        return value

    def keeps(self, position: Position, cell: Cell, value: int) -> bool:
        """Whether this move is worth at least `value` to its player."""
        return not self._reaches(position.play(cell), 1 - value)

    def _reaches(self, position: Position, target: int) -> bool:
        if outcome := position.outcome:
            return target <= (0 if outcome.winner is None else -(position.tiles_left + 1))
        return kernel.reaches(
            bits(position.tokens(position.to_move)),
            bits(position.tokens(1 - position.to_move)),
            bits(position.legal_moves),
            target,
            self._last_tile,
            self._memory,
        )
