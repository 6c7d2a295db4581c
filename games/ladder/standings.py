"""Who stands where: established players first, then provisional ones. Equals share a rank."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.ladder.ladders import Ladder, Pace
from games.ladder.models import Rating

LISTED_FOR = timedelta(days=60)


@dataclass(frozen=True)
class Standing:
    rank: int
    rating: Rating


def standings(ladder: Ladder) -> QuerySet[Rating]:
    """Whoever has a rated match on this ladder running, or played one lately."""
    running = User.objects.filter(
        seats__match__status="playing",
        seats__match__rated=True,
        seats__match__game=ladder.game,
        seats__match__clock_days__range=(0, 0) if ladder.pace is Pace.LIVE else (1, 999),
    )
    active = Q(played_at__gt=timezone.now() - LISTED_FOR) | Q(player__in=running)
    listed = Rating.objects.filter(
        active, ladder=ladder.slug, matches__gt=0, player__is_active=True, player__is_program=False
    )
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
