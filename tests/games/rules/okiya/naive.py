"""Okiya again, straight from the rule sheet, for the real rules and solver to be tested against.

It imports nothing of theirs, and works on text and geometry where they use numbers and tables.
A deal is its 16 hex digits, and moves are a list of cell names.
"""

from itertools import combinations

CELLS = [column + row for row in "1234" for column in "abcd"]
PLANTS = "0123", "4567", "89ab", "cdef"
SYMBOLS = "048c", "159d", "26ae", "37bf"


def takeable(deal, moves):
    if not moves:
        return [cell for cell in CELLS if cell[0] in "ad" or cell[1] in "14"]
    tile_at = dict(zip(CELLS, deal, strict=True))
    alike = "".join(family for family in PLANTS + SYMBOLS if tile_at[moves[-1]] in family)
    return [cell for cell in CELLS if cell not in moves and tile_at[cell] in alike]


def is_shape(four):
    xs = [ord(column) for column, _ in four]
    ys = [int(row) for _, row in four]
    rising = [x + y for x, y in zip(xs, ys, strict=True)]
    falling = [x - y for x, y in zip(xs, ys, strict=True)]
    in_line = any(len(set(measure)) == 1 for measure in (xs, ys, rising, falling))
    return in_line or max(xs) - min(xs) == max(ys) - min(ys) == 1


def result(deal, moves, full_board):
    """One of "first", "second" and "draw", or None while the game goes on."""
    mover = "first" if len(moves) % 2 else "second"
    if any(is_shape(four) for four in combinations(moves[::-2], 4)):
        return mover
    if len(moves) == 16 and full_board == "draw":
        return "draw"
    return None if takeable(deal, moves) else mover


def value(deal, moves, full_board, sight=16):
    """Plain minimax, for the player to move. What lies over `sight` moves ahead is a draw."""
    if ending := result(deal, moves, full_board):
        return 0 if ending == "draw" else -(17 - len(moves))
    return max(move_values(deal, moves, full_board, sight).values()) if sight else 0


def move_values(deal, moves, full_board, sight=16):
    if result(deal, moves, full_board):
        return {}
    return {
        cell: -value(deal, [*moves, cell], full_board, sight - 1) for cell in takeable(deal, moves)
    }
