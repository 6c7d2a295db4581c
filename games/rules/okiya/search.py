"""The bitboard search behind the solver. It knows integers only: `solver` speaks of positions.

A set of cells is 16 bits, with bit `n` for cell `n`:

        a       b       c       d
    1   0x0001  0x0002  0x0004  0x0008
    2   0x0010  0x0020  0x0040  0x0080
    3   0x0100  0x0200  0x0400  0x0800
    4   0x1000  0x2000  0x4000  0x8000

A state is three such sets. The top tile matters only through the choices that it leaves, so
keying on those lets more lines of play meet:

    47         32 31         16 15          0
    [   mine    ] [  theirs   ] [  choices  ]

A state's *value* is how best play ends for the player to move: `n + 1` for a win with `n` tiles
left, `-(n + 1)` for such a loss, and 0 for a draw. So the winner hurries and the loser holds out,
and a win on this very move is worth the number of tiles now in the garden.

The search never computes a value. It answers "is the value at least `target`?", and remembers
each answer as a bound: `floors[state] <= value <= ceilings[state]`. Both ends are inclusive, and
hold whatever the target and the path, for one deal under one full-board rule.
"""

from collections.abc import Iterable
from functools import cache

from games.rules.okiya.garden import CELLS, SHAPES, Cell

GARDEN = 0xFFFF
BEYOND = 17  # more than any value
SHAPES_THROUGH = tuple(sum(cell in shape for shape in SHAPES) for cell in CELLS)


def bits(cells: Iterable[Cell]) -> int:
    return sum(1 << cell for cell in cells)


@cache
def finishing_cells() -> tuple[int, ...]:
    """For every set of tokens, the cells where one more token would make a shape."""
    table = [0] * (GARDEN + 1)
    for shape in SHAPES:
        for gap in shape:
            supersets = [bits(shape) ^ 1 << gap]
            for cell in set(CELLS).difference(shape):
                supersets += [tokens | 1 << cell for tokens in supersets]
            for tokens in supersets:
                table[tokens] |= 1 << gap
    return tuple(table)


def reaches(
    mine: int,
    theirs: int,
    choices: int,
    target: int,
    matches: tuple[int, ...],
    finishing: tuple[int, ...],
    last_tile: int,
    floors: dict[int, int],
    ceilings: dict[int, int],
) -> bool:
    """Whether the value of an unfinished game is at least `target`.

    `matches[cell]` is the other cells whose tile matches that cell's, and `last_tile` is the value
    of taking the 16th tile without making a shape.
    """
    garden = GARDEN ^ mine ^ theirs
    tiles = garden.bit_count()
    if choices & finishing[mine]:
        return tiles >= target
    if tiles == 1:
        return last_tile >= target

    state = mine << 32 | theirs << 16 | choices
    if floors.get(state, -BEYOND) >= target:
        return True
    if ceilings.get(state, BEYOND) < target:
        return False

    threats = finishing[theirs]
    safe_moves = []
    while choices:
        move = choices & -choices
        choices ^= move
        cell = move.bit_length() - 1
        replies = matches[cell] & garden
        if not replies:
            return tiles >= target
        if not replies & threats:
            # Try first what leaves few replies, makes threats and takes a useful cell.
            made = finishing[mine | move] & garden
            rank = 2 * (replies.bit_count() - made.bit_count()) - SHAPES_THROUGH[cell]
            safe_moves.append(rank << 32 | move << 16 | replies)

    # Nothing wins at once, so the soonest loss is one move away and the soonest win two.
    if target <= -(tiles - 1):
        return True
    if target > tiles - 2:
        return False

    safe_moves.sort()
    for packed in safe_moves:
        move, replies = packed >> 16 & GARDEN, packed & GARDEN
        if not reaches(
            theirs,
            mine | move,
            replies,
            1 - target,
            matches,
            finishing,
            last_tile,
            floors,
            ceilings,
        ):
            floors[state] = target
            return True
    ceilings[state] = target - 1
    return False
