"""What each move is worth under best play, in players' words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules.okiya import solver
from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Position
from games.study.words import moves_to_win
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import TooFast

SOLVES = Limit("analysis", times=300, seconds=60)  # with room for a club on one network


@dataclass(frozen=True, order=True)
class Worth:
    value: int  # the solver's, for the player to move
    tiles_left: int  # before the move

    @property
    def moves(self) -> int:
        return moves_to_win(self.tiles_left, abs(self.value) - 1)

    @property
    def mark(self) -> str:
        return "wins" if self.value > 0 else "loses" if self.value else "draws"

    def __str__(self) -> str:
        if not self.value:
            return _("Draw")
        return (_("Win in %d") if self.value > 0 else _("Loss in %d")) % self.moves


def of_moves(position: Position, asker: str) -> dict[Cell, Worth]:
    if not SOLVES.allows(asker):
        raise TooFast(_("Too many positions at once. The values will be back within a minute."))
    values = solver.move_values(position)
    return {cell: Worth(value, position.tiles_left) for cell, value in values.items()}
