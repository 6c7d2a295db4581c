"""A page of a ladder is named by the row next to it, so the last costs as little as the first."""

import re
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.ladder.models import Rating

PAGE_SIZE = 25
Mark = tuple[int, int]  # a row's depth and id, which hold its place even if it moves


@dataclass(frozen=True)
class Page:
    rows: list[Rating]
    has_previous: bool
    has_next: bool

    @property
    def first_mark(self) -> str:
        return mark_of(self.rows[0])

    @property
    def last_mark(self) -> str:
        return mark_of(self.rows[-1])


def mark_of(rating: Rating) -> str:
    return f"{rating.depth}_{rating.pk}"


def read_mark(text: str) -> Mark | None:
    found = re.fullmatch(r"(-?[0-9]{1,9})_([0-9]{1,18})", text)
    return (int(found[1]), int(found[2])) if found else None


def first(ratings: QuerySet[Rating]) -> Page:
    return _downwards(ratings, has_previous=False)


def after(ratings: QuerySet[Rating], mark: Mark) -> Page:
    page = _downwards(ratings.filter(_below(mark)), has_previous=True)
    return page if page.rows else before(ratings, (mark[0], mark[1] + 1), has_next=False)


def before(ratings: QuerySet[Rating], mark: Mark, has_next: bool = True) -> Page:
    rows = list(ratings.filter(_above(mark)).reverse()[: PAGE_SIZE + 1])
    if len(rows) <= PAGE_SIZE:
        return first(ratings)
    return Page(rows[:PAGE_SIZE][::-1], has_previous=True, has_next=has_next)


def around(ratings: QuerySet[Rating], mark: Mark) -> Page:
    """With this row in the middle, unless it is near the top."""
    higher = ratings.filter(_above(mark)).reverse().values_list("depth", "pk")
    edge = higher[PAGE_SIZE // 2 :].first()
    return after(ratings, edge) if edge else first(ratings)


def _downwards(ratings: QuerySet[Rating], has_previous: bool) -> Page:
    rows = list(ratings[: PAGE_SIZE + 1])
    return Page(rows[:PAGE_SIZE], has_previous, has_next=len(rows) > PAGE_SIZE)


def _below(mark: Mark) -> Q:
    depth, pk = mark
    return Q(depth__gte=depth) & ~Q(depth=depth, pk__lte=pk)


def _above(mark: Mark) -> Q:
    depth, pk = mark
    return Q(depth__lte=depth) & ~Q(depth=depth, pk__gte=pk)
