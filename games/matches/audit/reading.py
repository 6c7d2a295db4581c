"""Reading every row in small batches, while the site goes on writing."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Count, Model, OuterRef, Prefetch, Q, QuerySet, Subquery, Sum

from games.ladder.models import Rating, RatingChange, Rivalry
from games.matches.models import Match

BATCH = 100
Row = TypeVar("Row", bound=Model)


def matches() -> Iterator[Match]:
    """Each with its seats, moves and rating rows as of one revision."""
    rows = Prefetch("rating_changes", RatingChange.objects.select_related("rating"))
    whole = Match.objects.with_seats().prefetch_related("moves", "early_losses", rows)
    for batch in _batches(whole):
        while batch:
            again = Match.objects.filter(pk__in=[match.pk for match in batch])
            revisions = dict(again.values_list("pk", "revision"))
            yield from (match for match in batch if revisions.get(match.pk) == match.revision)
            changed = [match.pk for match in batch if revisions.get(match.pk) != match.revision]
            batch = list(whole.filter(pk__in=changed))


def ratings() -> Iterator[tuple[Rating, int, int, int]]:
    """Each with the sum of its rows, the matches that they count and the people met, as one."""
    rivalries = Rivalry.objects.filter(rating=OuterRef("pk"), counted__gt=0).values("rating")
    totalled: QuerySet[Any] = Rating.objects.annotate(
        total=Sum("changes__change", default=0),
        counted=Count("changes", filter=Q(changes__annuls=False))
        - Count("changes", filter=Q(changes__annuls=True)),
        met=Subquery(rivalries.annotate(people=Count("pk")).values("people")),
    )
    for batch in _batches(totalled):
        yield from ((each, each.total, each.counted, each.met or 0) for each in batch)


def _batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = batch[-1].pk
        yield batch
