"""The garden's tiles, cells and winning shapes.

A tile is `4 * plant + symbol`. Cells are numbered row by row:

        a   b   c   d
    1   0   1   2   3
    2   4   5   6   7
    3   8   9  10  11
    4  12  13  14  15
"""

from games.rules.errors import Malformed, gettext_noop

Tile = int
Cell = int
Shape = tuple[Cell, ...]

PLANTS = gettext_noop("maple"), gettext_noop("cherry"), gettext_noop("pine"), gettext_noop("iris")
SYMBOLS = gettext_noop("sun"), gettext_noop("poem"), gettext_noop("bird"), gettext_noop("rain")

CELLS = range(16)
CELL_NAMES = tuple(column + row for row in "1234" for column in "abcd")
CENTRE = (5, 6, 9, 10)
BORDER = tuple(cell for cell in CELLS if cell not in CENTRE)

ROWS = tuple(tuple(range(first, first + 4)) for first in (0, 4, 8, 12))
COLUMNS = tuple(tuple(range(first, 16, 4)) for first in (0, 1, 2, 3))
DIAGONALS = (0, 5, 10, 15), (3, 6, 9, 12)
LINES: tuple[Shape, ...] = ROWS + COLUMNS + DIAGONALS
SQUARES: tuple[Shape, ...] = tuple(
    (corner, corner + 1, corner + 4, corner + 5) for corner in (0, 1, 2, 4, 5, 6, 8, 9, 10)
)
SHAPES = LINES + SQUARES


def plant(tile: Tile) -> str:
    return PLANTS[tile // 4]


def symbol(tile: Tile) -> str:
    return SYMBOLS[tile % 4]


def tiles_match(one: Tile, other: Tile) -> bool:
    return one // 4 == other // 4 or one % 4 == other % 4


def parse_cell(text: str) -> Cell:
    try:
        return CELL_NAMES.index(text.lower())
    except ValueError:
        raise Malformed(
            gettext_noop("“%(text)s” is not a cell. Cells run from a1 to d4."), text=text[:20]
        ) from None
