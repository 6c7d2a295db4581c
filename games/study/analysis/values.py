"""What each move is worth under best play, in players' words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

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

    @property
    def spoken(self) -> str:
        if self.value > 0:
            return ngettext("wins in %d move", "wins in %d moves", self.moves) % self.moves
        if self.value < 0:
            return ngettext("loses in %d move", "loses in %d moves", self.moves) % self.moves
        return _("leads to a draw")

    def __str__(self) -> str:
        """Short enough to be written on a tile."""
        if self.value > 0:
            return pgettext("on a tile", "Win in %d") % self.moves
        if self.value < 0:
            return pgettext("on a tile", "Loss in %d") % self.moves
        return pgettext("on a tile", "Draw")


def of_moves(position: Position, asker: str) -> dict[Cell, Worth]:
    if not SOLVES.allows(asker):
        raise TooFast(_("Too many positions at once. The results will be back within a minute."))
    values = solver.move_values(position)
    return {cell: Worth(value, position.tiles_left) for cell, value in values.items()}
