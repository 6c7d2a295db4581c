"""A garden being copied from the boxed game, tile by tile in reading order."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.boards.okiya import Face
from games.rules.okiya.garden import CELL_NAMES, CELLS
from games.rules.okiya.position import HEX_DIGITS, Position, parse_deal
from games.study.analysis.line import Line


@dataclass(frozen=True)
class Layout:
    digits: str

    @classmethod
    def of(cls, text: str) -> Self:
        """A tile that is tapped twice is laid once."""
        return cls("".join(each for each in dict.fromkeys(text.lower()) if each in HEX_DIGITS))

    @property
    def faces(self) -> list[Face]:
        return [Face(HEX_DIGITS.index(digit)) for digit in self.digits]

    @property
    def empty_cells(self) -> tuple[str, ...]:
        return CELL_NAMES[len(self.digits) :]

    @property
    def box(self) -> list[tuple[str, Face, bool]]:
        """Every tile's digit and face, and whether it is laid."""
        return [(HEX_DIGITS[tile], Face(tile), HEX_DIGITS[tile] in self.digits) for tile in CELLS]

    @property
    def last_laid(self) -> str:
        if not self.digits:
            return ""
        words = self.faces[-1].words | {"cell": CELL_NAMES[len(self.digits) - 1]}
        return _("You put %(the_tile)s at %(cell)s.") % words

    @property
    def line(self) -> Line | None:
        return None if self.empty_cells else Line(Position(parse_deal(self.digits)))
