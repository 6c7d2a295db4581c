"""Counting takes as long as the count is large. So small counts are exact, and large ones are
capped or remembered."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet

Figure = TypeVar("Figure")
SMALL = 200
MINUTE = 60

# The process's own, so that pages outlive Redis.
memory = LocMemCache("counts", {"OPTIONS": {"MAX_ENTRIES": 5000}})


def remembered(name: str, count: Callable[[], Figure], minutes: int) -> Figure:
    return cast(Figure, memory.get_or_set(name, count, minutes * MINUTE))


def roughly(name: str, rows: QuerySet[Any, Any]) -> int:
    """Exact while it is small, and otherwise up to a minute old."""
    few = rows[:SMALL].count()
    return few if few < SMALL else remembered(name, rows.count, minutes=1)


def grouped_roughly(name: str, rows: QuerySet[Any, Any], by: str) -> dict[Any, int]:
    """The same, for each value of a field."""

    def count() -> dict[Any, int]:
        return dict(rows.values_list(by).annotate(Count("pk")))

    return count() if rows[:SMALL].count() < SMALL else remembered(name, count, minutes=1)


class MoreThan(int):
    """A capped count, which says so wherever it is shown."""

    def __str__(self) -> str:
        return f"{self:d}+"


class CappedPaginator(Paginator[Any]):
    """Counts only a few pages past the one that is wanted, so every page can still be reached."""

    PAGES_AHEAD = 4

    def __init__(self, rows: QuerySet[Any, Any], per_page: int, wanted: str | None) -> None:
        super().__init__(rows, per_page)
        number = int(wanted) if wanted and wanted.isdecimal() and len(wanted) < 10 else 1
        self._rows, self._cap = rows, (number + self.PAGES_AHEAD) * per_page

    @cached_property
    def _found(self) -> int:
        # In the list's own order, which leads the database to the index that the page uses.
        return self._rows[: self._cap + 1].count()

    @cached_property
    def count(self) -> int:
        return MoreThan(self._cap) if self.is_capped else self._found

    @property
    def is_capped(self) -> bool:
        return self._found > self._cap
