"""Who plays whom in a league, and who goes up or down. This is plain Python."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

Player = TypeVar("Player")
SMALLEST_FIELD, LARGEST_DIVISION = 3, 8
SHARE_OF_TIME_USED = 0.75  # a season allows for players who take this much of each turn's time
FEWEST_DAYS_A_TURN = 0.5  # on a clock of hours, opponents who sleep by turns move once a day each
SHORTEST_SEASON, LONGEST_SEASON = 2, 52  # weeks


def divisions(players: Sequence[Player]) -> list[list[Player]]:
    """Cut a list, best first, into the fewest divisions whose sizes differ by at most one."""
    count = math.ceil(len(players) / LARGEST_DIVISION)
    cuts = [math.ceil(len(players) * number / count) for number in range(1, count + 1)]
    return [list(players[start:end]) for start, end in zip([0, *cuts], cuts, strict=False)]


def round_robin(players: Sequence[Player]) -> list[tuple[Player, ...]]:
    """Pair everyone with everyone once. Each has the first seat in about half of their matches."""
    return [
        (players[a], players[b]) if (a + b) % 2 else (players[b], players[a])
        for a, b in combinations(range(len(players)), 2)
    ]


def tables(players: Sequence[Player]) -> list[tuple[Player, ...]]:
    """Seat a division at as many tables as it has players, so that each takes every seat once.

    Each table is the one before, moved on by one player. In a division of seven everyone meets
    every rival exactly twice, and in the others as evenly as such a schedule allows.
    """
    size = len(players)
    first = (0, 1, 2, 4) if size >= 7 else range(min(size, 4))
    return [tuple(players[(seat + shift) % size] for seat in first) for shift in range(size)]


def places_exchanged(upper: int, lower: int) -> int:
    """Return how many go up, and as many down, between neighbouring divisions of these sizes."""
    return 2 if min(upper, lower) >= 6 else 1


def after_promotion(final: Sequence[Sequence[Player]]) -> list[Player]:
    """Order last season's players for the next, given each division from its winner down.

    As the field changes, so do the places where this list is cut. The promoted are therefore put
    high in their new division, where no small change sends them back.
    """
    sizes = [len(division) for division in final]
    moving = [0, *map(places_exchanged, sizes, sizes[1:]), 0]
    order: list[Player] = []
    for number, division in enumerate(final):
        up, down = moving[number], moving[number + 1]
        best_to_stay, *staying = division[up : len(division) - down]
        promoted = final[number + 1][:down] if down else []
        relegated = final[number - 1][-up:] if up else []
        order += [best_to_stay, *promoted, *relegated, *staying]
    return order


def season_weeks(turns: int, days_a_turn: float) -> int:
    """Return how long a season lasts if its matches have this many turns."""
    weeks = math.ceil(turns * max(days_a_turn * SHARE_OF_TIME_USED, FEWEST_DAYS_A_TURN) / 7)
    return min(max(weeks, SHORTEST_SEASON), LONGEST_SEASON)
