"""The search behind the solver. It knows integers only: `solver` speaks of positions.

This source runs as it stands, and is also what `compiler` gives to Numba. So it keeps to what
means the same in both: integers below 2**63, and indexing.

A state is three sets of cells (see `bitboards`). The top tile matters only through the choices
that it leaves, and only *safe* choices count: those that no shape answers at once. Keying on them
lets more lines of play meet:

    47         32 31         16 15          0
    [   mine    ] [  theirs   ] [  choices  ]

A state's *value* is how best play ends for the player to move: `n + 1` for a win with `n` tiles
left, `-(n + 1)` for such a loss, and 0 for a draw. So the winner hurries and the loser holds out,
and a win on this very move is worth the number of tiles now in the garden.

The search never computes a value. It answers "is the value at least `target`?", and remembers
each answer as a bound: `floor <= value <= ceiling`. Both ends are inclusive, and hold whatever the
target and the path, for one deal under one full-board rule. A newer state takes over a slot.
"""

from games.rules.okiya.bitboards import (
    BOUNDS,
    GARDEN,
    LOWER_MATCHES,
    MOVE_LISTS,
    SLOTS,
    UPPER_MATCHES,
    Memory,
    finishing_cells,
    touched_shapes,
)

FINISHING = finishing_cells()
TOUCHED = touched_shapes()
BEYOND = 17  # more than any value

count = int.bit_count


def matching(cells: int, memory: Memory) -> int:
    """The cells whose tile matches that of another cell in `cells`."""
    return memory[UPPER_MATCHES + (cells & 0xFF)] | memory[LOWER_MATCHES + (cells >> 8 & 0xFF)]


def rank(mine: int, theirs: int, move: int, threats: int, unsafe: int, replies: int) -> int:
    """Lower ranks are tried first. The weights were fitted to visit the fewest states."""
    still_open = TOUCHED[move] & ~TOUCHED[theirs]
    spoilt = TOUCHED[move] & TOUCHED[theirs] & ~TOUCHED[mine]
    return (
        3 * count(replies)
        + 7 * (replies & threats != 0)  # they can take the very cell that I need
        - 3 * count(threats)
        - count(unsafe)
        - 2 * count(still_open)
        - 4 * count(still_open & TOUCHED[mine])
        - count(spoilt)
    )


def remember(state: int, floor: int, ceiling: int, memory: Memory) -> None:
    memory[BOUNDS + state % SLOTS] = state << 12 | (floor + BEYOND) << 6 | (ceiling + BEYOND)


def recall(state: int, memory: Memory) -> tuple[int, int]:
    entry = memory[BOUNDS + state % SLOTS]
    if entry >> 12 != state:
        return -BEYOND, BEYOND
    return (entry >> 6 & 63) - BEYOND, (entry & 63) - BEYOND


def reaches(
    mine: int, theirs: int, choices: int, target: int, last_tile: int, memory: Memory
) -> bool:
    """Whether the value is at least `target`, for a player who cannot make a shape at once.

    `choices` is the safe moves, and `last_tile` is the value of taking the 16th tile.
    """
    garden = GARDEN ^ mine ^ theirs
    tiles = count(garden)
    if tiles == 1:
        return last_tile >= target
    if target <= 1 - tiles:  # the soonest loss is one move away
        return True

    state = mine << 32 | theirs << 16 | choices
    floor, ceiling = recall(state, memory)
    if floor >= target:
        return True
    if ceiling < target:
        return False

    first = end = MOVE_LISTS + 16 * tiles
    while choices:
        move = choices & -choices
        choices ^= move
        replies = matching(move, memory) & garden
        if not replies:  # they are blocked
            return tiles >= target
        threats = FINISHING[mine | move] & garden
        unsafe = matching(threats, memory) & garden
        replies &= ~unsafe
        if not replies and tiles - 2 >= target:  # whatever they take lets me make a shape
            return True

        # An insertion sort, as there are seldom more than three moves.
        listed = rank(mine, theirs, move, threats, unsafe, replies) << 32 | move << 16 | replies
        place = end
        while place > first and memory[place - 1] > listed:
            memory[place] = memory[place - 1]
            place -= 1
        memory[place] = listed
        end += 1

    if target > tiles - 2:  # nothing wins at once, so the soonest win is two moves away
        return False

    for place in range(first, end):
        move, replies = memory[place] >> 16 & GARDEN, memory[place] & GARDEN
        if not reaches(theirs, mine | move, replies, 1 - target, last_tile, memory):
            remember(state, target, ceiling, memory)
            return True
    remember(state, floor, target - 1, memory)
    return False
