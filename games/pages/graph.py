"""A rating's history, laid out for an SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from games.ladder.models import Rating

MATCHES_SHOWN = 200
LEFT, RIGHT, TOP, BOTTOM = 44, 390, 12, 138  # in templates/pages/_graph.html's viewBox


@dataclass(frozen=True)
class Graph:
    ratings: Sequence[int]
    points: list[tuple[int, int]]
    gridlines: list[tuple[int, int]]  # a rating and its height


def graph_of(rating: Rating) -> Graph | None:
    changes = list(rating.changes.order_by("-id")[:MATCHES_SHOWN])[::-1] if rating.pk else []
    return lay_out([changes[0].before, *(each.after for each in changes)]) if changes else None


def lay_out(ratings: Sequence[int]) -> Graph:
    spread = max(ratings) - min(ratings)
    step = next((step for step in (10, 25, 50, 100, 250) if spread <= 3 * step), 500)
    low = math.floor((min(ratings) - 1) / step) * step
    high = math.ceil((max(ratings) + 1) / step) * step

    def y(rating: int) -> int:
        return round(BOTTOM - (rating - low) / (high - low) * (BOTTOM - TOP))

    stride = (RIGHT - LEFT) / (len(ratings) - 1)
    return Graph(
        ratings,
        [(round(LEFT + index * stride), y(rating)) for index, rating in enumerate(ratings)],
        [(line, y(line)) for line in range(low, high + 1, step)],
    )
