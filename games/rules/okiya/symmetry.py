"""Deals that are the same game.

Turning or mirroring the garden (8 ways), swapping plants with symbols (2), and renaming plants (24)
or symbols (24) changes nothing: 9,216 symmetries.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from games.rules.okiya.garden import CELLS, Cell
from games.rules.okiya.position import Deal

View = tuple[Cell, ...]  # for each cell, the one whose tile it shows

SYMMETRIES = 9216


def _views() -> Iterator[View]:
    for view in tuple(CELLS), tuple(cell ^ 3 for cell in CELLS):
        for _turn in range(4):
            yield view
            view = tuple(view[4 * (3 - cell % 4) + cell // 4] for cell in CELLS)


_VIEWS = tuple(_views())
_NAMINGS = tuple(permutations(range(4)))


def disguised(deal: Deal, symmetry: int) -> Deal:
    """The deal under one of the `SYMMETRIES`. Number 0 leaves it as it is."""
    rest, view = divmod(symmetry, len(_VIEWS))
    rest, swapped = divmod(rest, 2)
    plants, symbols = (_NAMINGS[naming] for naming in divmod(rest, len(_NAMINGS)))
    kinds = (divmod(tile, 4) for tile in _seen(deal, _VIEWS[view]))
    if swapped:
        kinds = ((symbol, plant) for plant, symbol in kinds)
    return tuple(4 * plants[plant] + symbols[symbol] for plant, symbol in kinds)


@lru_cache(maxsize=4096)
def canonical(deal: Deal) -> Deal:
    """The lowest of the deals that are the same game as this one."""
    return min(_lowest_naming(_seen(deal, view)) for view in _VIEWS)


def views_between(deal: Deal, disguise: Deal) -> list[View]:
    """The ways to turn or mirror `deal` after which `disguise` differs only in its names."""
    lowest = _lowest_naming(disguise)
    return [view for view in _VIEWS if _lowest_naming(_seen(deal, view)) == lowest]


def _seen(deal: Deal, view: View) -> Deal:
    return tuple(deal[cell] for cell in view)


def _lowest_naming(deal: Deal) -> Deal:
    plants = _renamed([tile // 4 for tile in deal])
    symbols = _renamed([tile % 4 for tile in deal])
    return min(
        tuple(4 * one + other for one, other in zip(high, low, strict=True))
        for high, low in ((plants, symbols), (symbols, plants))
    )


def _renamed(kinds: list[int]) -> list[int]:
    """Numbered in the order that they first appear, which is the lowest naming."""
    names: dict[int, int] = {}
    return [names.setdefault(kind, len(names)) for kind in kinds]
