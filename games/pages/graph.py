"""A rating's or an accuracy's history, laid out for an SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from games.ladder.models import Rating

MATCHES_SHOWN = 200
LEFT, RIGHT, TOP, BOTTOM = 44, 390, 12, 138  # in templates/pages/_graph.html's viewBox


@dataclass(frozen=True)
class Graph:
    values: Sequence[int]
    points: list[tuple[int, int]]
    gridlines: list[tuple[int, int]]  # a value and its height


def graph_of(rating: Rating) -> Graph | None:
    changes = list(rating.changes.order_by("-id")[:MATCHES_SHOWN])[::-1] if rating.pk else []
    return lay_out([changes[0].before, *(each.after for each in changes)]) if changes else None


def accuracy_graph(percentages: Sequence[int]) -> Graph | None:
    return lay_out(percentages, percentages=True) if len(percentages) > 1 else None


def lay_out(values: Sequence[int], percentages: bool = False) -> Graph:
    spread = max(values) - min(values)
    step = next((step for step in (10, 25, 50, 100, 250) if spread <= 3 * step), 500)
    low = math.floor((min(values) - 1) / step) * step
    high = math.ceil((max(values) + 1) / step) * step
    if percentages:
        low, high = max(low, 0), min(high, 100)

    def y(value: int) -> int:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))

    stride = (RIGHT - LEFT) / (len(values) - 1)
    return Graph(
        values,
        [(round(LEFT + index * stride), y(value)) for index, value in enumerate(values)],
        [(line, y(line)) for line in range(low, high + 1, step)],
    )
