"""Reading every row in small batches, while the site goes on writing."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Count, Model, Prefetch, Q, QuerySet, Sum

from games.ladder.models import Rating, RatingChange
from games.matches.models import Match

BATCH = 100
Row = TypeVar("Row", bound=Model)


def matches() -> Iterator[Match]:
    """Each with its seats, moves and rating rows as of one revision."""
    rows = Prefetch("rating_changes", RatingChange.objects.select_related("rating"))
    whole = Match.objects.with_seats().prefetch_related("moves", rows)
    for batch in _batches(whole):
        while batch:
            again = Match.objects.filter(pk__in=[match.pk for match in batch])
            revisions = dict(again.values_list("pk", "revision"))
            yield from (match for match in batch if revisions.get(match.pk) == match.revision)
            changed = [match.pk for match in batch if revisions.get(match.pk) != match.revision]
            batch = list(whole.filter(pk__in=changed))


def ratings() -> Iterator[tuple[Rating, int, int]]:
    """Each with the sum of its rows and the matches that they count, from one statement."""
    totalled: QuerySet[Any] = Rating.objects.annotate(
        total=Sum("changes__change", default=0),
        counted=Count("changes", filter=Q(changes__annuls=False))
        - Count("changes", filter=Q(changes__annuls=True)),
    )
    for batch in _batches(totalled):
        yield from ((rating, rating.total, rating.counted) for rating in batch)


def _batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = batch[-1].pk
        yield batch
