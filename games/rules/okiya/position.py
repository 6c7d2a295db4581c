"""One game of Okiya: a deal and the moves so far. Player 0 opens, and player 1 answers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Self

from games.rules.errors import IllegalMove, Malformed, Term, gettext_noop
from games.rules.okiya import garden
from games.rules.okiya.garden import CELL_NAMES, CELLS, Cell, Shape, Tile

Deal = tuple[Tile, ...]
HEX_DIGITS = "0123456789abcdef"


class FullBoard(StrEnum):
    """What happens when the 16th tile goes without making a shape."""

    DRAW = "draw"
    BLOCKED = "blocked"


class Reason(StrEnum):
    LINE = "line"
    SQUARE = "square"
    BLOCKED = "blocked"
    FULL_BOARD = "full_board"


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    reason: Reason
    shapes: tuple[Shape, ...] = ()  # one token can finish several


def shuffled_deal(chance: Random) -> Deal:
    return tuple(chance.sample(range(16), 16))


def deal_text(deal: Deal) -> str:
    return "".join(HEX_DIGITS[tile] for tile in deal)


def parse_deal(text: str) -> Deal:
    digits = text.lower()
    if len(digits) != 16 or not set(digits) <= set(HEX_DIGITS):
        raise Malformed(gettext_noop("A deal is 16 hex digits, one for each tile."))
    if doubled := [digit for digit in digits if digits.count(digit) > 1]:
        raise Malformed(gettext_noop("The deal has tile %(tile)s more than once."), tile=doubled[0])
    return tuple(int(digit, 16) for digit in digits)


@dataclass(frozen=True)
class Position:
    deal: Deal
    moves: tuple[Cell, ...] = ()
    full_board: FullBoard = FullBoard.DRAW

    @classmethod
    def parse(cls, text: str, full_board: FullBoard = FullBoard.DRAW) -> Self:
        """Read `e4b97ca3815062df d2 c1`, in any letter case and spacing."""
        deal, *cells = text.split() or [""]
        position = cls(parse_deal(deal), full_board=full_board)
        for cell in cells:
            position = position.play(garden.parse_cell(cell))
        return position

    def __str__(self) -> str:
        return " ".join([deal_text(self.deal), *(CELL_NAMES[cell] for cell in self.moves)])

    @property
    def to_move(self) -> int:
        return len(self.moves) % 2

    @property
    def tiles_left(self) -> int:
        return 16 - len(self.moves)

    @property
    def top(self) -> Tile | None:
        """The top of the stack: the tile to match."""
        return self.deal[self.moves[-1]] if self.moves else None

    def tokens(self, player: int) -> tuple[Cell, ...]:
        return self.moves[player::2]

    def matching(self, cell: Cell) -> tuple[Cell, ...]:
        """The other cells whose tile is still in the garden and matches this cell's."""
        return tuple(
            other
            for other in CELLS
            if other != cell
            and other not in self.moves
            and garden.tiles_match(self.deal[cell], self.deal[other])
        )

    @cached_property
    def outcome(self) -> Outcome | None:
        if not self.moves:
            return None
        mover = 1 - self.to_move
        held = set(self.tokens(mover))
        if shapes := tuple(shape for shape in garden.SHAPES if held.issuperset(shape)):
            reason = Reason.LINE if shapes[0] in garden.LINES else Reason.SQUARE
            return Outcome(mover, reason, shapes)
        if not self.tiles_left:
            winner = mover if self.full_board is FullBoard.BLOCKED else None
            return Outcome(winner, Reason.FULL_BOARD)
        if not self.matching(self.moves[-1]):
            return Outcome(mover, Reason.BLOCKED)
        return None

    @cached_property
    def legal_moves(self) -> tuple[Cell, ...]:
        if not self.moves:
            return garden.BORDER
        return () if self.outcome else self.matching(self.moves[-1])

    def play(self, cell: Cell) -> Self:
        if cell not in self.legal_moves:
            raise self._why_not(cell)
        return replace(self, moves=(*self.moves, cell))

    def _why_not(self, cell: Cell) -> IllegalMove:
        name = CELL_NAMES[cell]
        if self.outcome:
            return IllegalMove(gettext_noop("The game ended before %(cell)s."), cell=name)
        if cell in self.moves:
            return IllegalMove(gettext_noop("The tile at %(cell)s is already taken."), cell=name)
        if self.top is None:
            return IllegalMove(
                gettext_noop("The first tile must come from the border, and %(cell)s is inside."),
                cell=name,
            )
        return IllegalMove(
            gettext_noop("The tile at %(cell)s shows neither %(plant)s nor %(symbol)s."),
            cell=name,
            plant=Term(garden.plant(self.top)),
            symbol=Term(garden.symbol(self.top)),
        )
