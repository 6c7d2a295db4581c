"""All that the analysis board knows is in its address."""

from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from django.urls import reverse

from games.rules.okiya.garden import CELL_NAMES, Cell
from games.rules.okiya.position import FullBoard, Position

HIDDEN, BLUE = "hidden", "blue"


@dataclass(frozen=True)
class Line:
    """A position, and the moves that stepping forward from it would play."""

    position: Position
    ahead: tuple[Cell, ...] = ()
    hides_values: bool = False
    opener: int = 0  # the seat, and so the colour, that moves first

    @property
    def moves(self) -> tuple[Cell, ...]:
        return self.position.moves + self.ahead

    @property
    def step(self) -> int:
        return len(self.position.moves)

    def at(self, step: int) -> Self:
        step = max(step, 0)
        position = replace(self.position, moves=self.moves[:step])
        return replace(self, position=position, ahead=self.moves[step:])

    def play(self, cell: Cell) -> Self:
        """Any move but the line's own starts a new line."""
        ahead = self.ahead[1:] if self.ahead[:1] == (cell,) else ()
        return replace(self, position=self.position.play(cell), ahead=ahead)

    def under(self, full_board: FullBoard) -> Self:
        return replace(self, position=replace(self.position, full_board=full_board))

    def toggled(self) -> Self:
        return replace(self, hides_values=not self.hides_values)

    @property
    def settings(self) -> dict[str, str]:
        """The parts of the address that outlast a deal."""
        settings = {}
        if self.position.full_board is not FullBoard.DRAW:
            settings["full_board"] = self.position.full_board.value
        if self.hides_values:
            settings["values"] = HIDDEN
        if self.opener:
            settings["opener"] = BLUE
        return settings

    @property
    def query(self) -> dict[str, str]:
        query = {"position": str(self.position), **self.settings}
        if self.ahead:
            query["then"] = " ".join(CELL_NAMES[cell] for cell in self.ahead)
        return query

    @property
    def address(self) -> str:
        return f"{reverse('analysis')}?{urlencode(self.query)}"
