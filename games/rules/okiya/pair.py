"""The arithmetic of a pair: two games on one deal, of which each player opens one.

More games won takes the match, and at one win each, the win that left more tiles. That comes to
asking who did better as the opener. So the first game sets a *par*, which is its value to its
opener on the solver's scale. The second game's opener wins the match by beating par, and draws it
by equalling it. Any other game has a par of 0, which a win beats and a draw equals.
"""

from dataclasses import dataclass
from typing import Self

from games.rules.okiya import symmetry
from games.rules.okiya.position import Position

WIN, DRAW, LOSS = 1, 0, -1
SHORTEST_GAME = 7  # moves: four tokens make a shape, and a block takes a tile and its six matches


def par_set_by(game: Position) -> int:
    """The value of a finished game to its opener."""
    assert game.outcome
    return {0: WIN, None: DRAW, 1: LOSS}[game.outcome.winner] * (game.tiles_left + 1)


def par_to_move(position: Position, par: int) -> int:
    """The opener's par, as it stands for the player to move."""
    return -par if position.to_move else par


def result(value: int, par: int) -> int:
    """`WIN`, `DRAW` or `LOSS`, for the player whose value and par these are."""
    return (value > par) - (value < par)


@dataclass(frozen=True)
class Chase:
    """What the first game's loser needs in the second, in tiles left by a win.

    It only counts tiles, and so gives away nothing about how to win.
    """

    to_draw: int
    at_most: int  # what their soonest win could still leave

    @classmethod
    def of(cls, position: Position, par: int) -> Self:
        """The chaser plays the side that won the first game."""
        player = 0 if par > 0 else 1
        next_move = len(position.moves) + (1 if position.to_move == player else 2)
        return cls(abs(par) - 1, 16 - max(next_move, SHORTEST_GAME + player))

    @property
    def to_win(self) -> int:
        return self.to_draw + 2  # each side can only win on every second tile

    @property
    def best_result(self) -> int:
        return result(self.at_most, self.to_draw)


def familiar_moves(first: Position, second: Position) -> int:
    """How many of the second game's moves were chosen in a position that the first had shown."""
    repeated = 0
    for view in symmetry.views_between(first.deal, second.deal):
        mapped = tuple(view[cell] for cell in second.moves)
        while repeated < len(mapped) and mapped[: repeated + 1] == first.moves[: repeated + 1]:
            repeated += 1
    return min(repeated + 1, len(second.moves))
