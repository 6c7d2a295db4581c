"""Sets of cells as integers, and the tables that the search looks them up in.

A set of cells is 16 bits, with bit `n` for cell `n`:

        a       b       c       d
    1   0x0001  0x0002  0x0004  0x0008
    2   0x0010  0x0020  0x0040  0x0080
    3   0x0100  0x0200  0x0400  0x0800
    4   0x1000  0x2000  0x4000  0x8000

A search has one array of 64-bit integers to work in, because compiled code pays for each array
that it passes down a recursion. The constants below say where each part begins.
"""

from array import array
from collections.abc import Callable, Iterable, MutableSequence

from games.rules.okiya.garden import CELLS, SHAPES, Cell, tiles_match
from games.rules.okiya.position import Deal

Memory = MutableSequence[int]
Reaches = Callable[[int, int, int, int, int, Memory], bool]  # either form of `search.reaches`

GARDEN = 0xFFFF

UPPER_MATCHES = 0  # for each set of cells in rows 1 and 2, the cells that match any of them
LOWER_MATCHES = 256  # the same for rows 3 and 4
MOVE_LISTS = 512  # 16 places for each number of tiles left
BOUNDS = MOVE_LISTS + 17 * 16  # what the search has learnt, by `state % SLOTS`
SLOTS = 8179  # a prime

_TILE_MATCHES = [[b for b in range(16) if a != b and tiles_match(a, b)] for a in range(16)]


def bits(cells: Iterable[Cell]) -> int:
    return sum(1 << cell for cell in cells)


def new_memory(deal: Deal) -> Memory:
    cell_of = {tile: 1 << cell for cell, tile in enumerate(deal)}
    matches = [sum(map(cell_of.__getitem__, _TILE_MATCHES[tile])) for tile in deal]
    memory = array("q", [0]) * (BOUNDS + SLOTS)
    memory[:MOVE_LISTS] = array("q", _unions(matches[:8]) + _unions(matches[8:]))
    return memory


def finishing_cells() -> "array[int]":
    """For every set of tokens, the cells where one more token would make a shape."""
    table = [0] * (GARDEN + 1)
    for shape in SHAPES:
        elsewhere = _unions(1 << cell for cell in CELLS if cell not in shape)
        for gap in (1 << cell for cell in shape):
            three = bits(shape) ^ gap
            for others in elsewhere:
                table[three | others] |= gap
    return array("H", table)


def touched_shapes() -> "array[int]":
    """For every set of tokens, the shapes that hold any of them, with bit `n` for `SHAPES[n]`."""
    through = (bits(n for n, shape in enumerate(SHAPES) if cell in shape) for cell in CELLS)
    return array("i", _unions(through))


def _unions(sets: Iterable[int]) -> list[int]:
    """The union of every selection of `sets`. Bit `n` of the index selects the nth."""
    unions = [0]
    for added in sets:
        unions += [union | added for union in unions]
    return unions
