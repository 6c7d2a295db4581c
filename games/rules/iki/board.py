"""The street and its houses. Squares are numbered from 1, and houses go by name."""

from games.rules.iki.deck import Shop

START_LINE = 0
SQUARES = range(1, 9)
SHOP_AT = dict(zip(SQUARES, Shop, strict=True))
NAGAYAS = {nagaya: tuple(f"{nagaya}{depth}" for depth in range(1, 5)) for nagaya in "ABCD"}
HOUSES = tuple(house for houses in NAGAYAS.values() for house in houses)
EDGE_HOUSES = tuple(houses[0] for houses in NAGAYAS.values())
CORNER_HOUSES = tuple(houses[-1] for houses in NAGAYAS.values())
GROUPS = {**NAGAYAS, "corners": CORNER_HOUSES}
HOUSES_AT = {
    1: ("A3", "A4"),
    2: ("A1", "A2"),
    3: ("B1", "B2"),
    4: ("B3", "B4"),
    5: ("C3", "C4"),
    6: ("C1", "C2"),
    7: ("D1", "D2"),
    8: ("D3", "D4"),
}
SQUARE_OF = {house: square for square, houses in HOUSES_AT.items() for house in houses}


def square_after(square: int, steps: int) -> int:
    return (square + steps - 1) % len(SQUARES) + 1


def laps_in(square: int, steps: int) -> int:
    """How often a walk goes from the last square to the first."""
    return max(square + steps - 1, 0) // len(SQUARES)
