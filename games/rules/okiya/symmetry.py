"""Deals that are the same game.

Turning or mirroring the garden (8 ways), swapping plants with symbols (2), and renaming plants (24)
or symbols (24) changes nothing: 9,216 symmetries.
"""

from functools import lru_cache

from games.rules.okiya.garden import CELLS
from games.rules.okiya.position import Deal

_TURNED = tuple(4 * (3 - cell % 4) + cell // 4 for cell in CELLS)
_MIRRORED = tuple(cell ^ 3 for cell in CELLS)


@lru_cache(maxsize=4096)
def canonical(deal: Deal) -> Deal:
    """The lowest of the deals that are the same game as this one."""
    views = []
    for view in deal, tuple(deal[cell] for cell in _MIRRORED):
        for _turn in range(4):
            view = tuple(view[cell] for cell in _TURNED)
            plants = _renamed([tile // 4 for tile in view])
            symbols = _renamed([tile % 4 for tile in view])
            for high, low in (plants, symbols), (symbols, plants):
                views.append(tuple(4 * one + other for one, other in zip(high, low, strict=True)))
    return min(views)


def _renamed(kinds: list[int]) -> list[int]:
    """Numbered in the order that they first appear, which is the lowest naming."""
    names: dict[int, int] = {}
    return [names.setdefault(kind, len(names)) for kind in kinds]
