"""Who stands where: established players first, then provisional ones. Equals share a rank."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from games.ladder.ladders import Ladder
from games.ladder.models import Rating


@dataclass(frozen=True)
class Standing:
    rank: int
    rating: Rating


def standings(ladder: Ladder) -> QuerySet[Rating]:
    listed = Rating.objects.filter(ladder=ladder.slug, player__is_active=True)
    return listed.select_related("player").order_by("provisional", "-points", "id")


def ranked(ladder: Ladder, ratings: Iterable[Rating]) -> list[Standing]:
    """Any handful of ratings with their ranks, in one query."""
    ratings = list(ratings)
    counts = {f"above_{each.pk}": Count("pk", filter=_better_than(each)) for each in ratings}
    above = standings(ladder).aggregate(**counts) if ratings else {}
    return [Standing(above[f"above_{each.pk}"] + 1, each) for each in ratings]


def standing_of(ladder: Ladder, player_id: int | None) -> Standing | None:
    found = ranked(ladder, standings(ladder).filter(player=player_id)) if player_id else []
    return found[0] if found else None


def rows_above(ladder: Ladder, rating: Rating) -> int:
    earlier_equal = Q(provisional=rating.provisional, points=rating.points, pk__lt=rating.pk)
    return standings(ladder).filter(_better_than(rating) | earlier_equal).count()


def _better_than(rating: Rating) -> Q:
    more_points = Q(provisional=rating.provisional, points__gt=rating.points)
    return more_points | Q(provisional=False) if rating.provisional else more_points
