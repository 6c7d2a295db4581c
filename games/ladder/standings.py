"""Who stands where: established players first, then the others. Equals share a rank.

To be established here, a player must be past their provisional matches and have met three different
people. A ladder that is too small for that asks only the first.

Who is listed, and in what order, is always read afresh, and so are the leading ranks. A rank
further down places today's rating in a census of the ladder that may be some minutes old.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate
from operator import itemgetter

from django.apps import apps
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.ladder.ladders import Ladder, Pace
from games.ladder.models import OPPONENTS_TO_ESTABLISH, Rating
from okiya_site.common import counting

LISTED_FOR = timedelta(days=60)
EXACT_RANKS = 200
CENSUS_MINUTES = 10


@dataclass(frozen=True)
class Standing:
    rank: int
    rating: Rating
    opponents_needed: int  # how many more people they must play, to stand among the established

    @property
    def is_established(self) -> bool:
        return not (self.rating.provisional or self.opponents_needed)

    @property
    def is_exact(self) -> bool:
        return self.rank <= EXACT_RANKS


def standings(ladder: Ladder) -> QuerySet[Rating]:
    """Whoever has a rated match on this ladder running, or played one lately."""
    seats = apps.get_model("matches", "Seat").objects  # by name, as that app stands above this
    running = seats.filter(
        Q(match__clock_seconds__gt=0) if ladder.pace is Pace.LIVE else Q(match__clock_seconds=0),
        player=OuterRef("player"),
        rank=None,
        match__status="playing",
        match__rated=True,
        match__game=ladder.game,
    )
    # Not `Exists`, for which PostgreSQL would first gather every running match.
    ratings = Rating.objects.alias(running=Subquery(running.order_by().values("match")[:1]))
    active = Q(played_at__gt=timezone.now() - LISTED_FOR) | Q(running__isnull=False)
    listed = ratings.filter(
        active, ladder=ladder.slug, matches__gt=0, player__is_active=True, player__is_program=False
    )
    return listed.select_related("player").order_by("depth", "id")


def ranked(ladder: Ladder, ratings: Iterable[Rating]) -> list[Standing]:
    """Any handful of listed ratings with their ranks, the highest first."""
    if not (ratings := sorted(set(ratings), key=lambda each: (each.depth, each.pk))):
        return []
    top = standings(ladder)
    if len(ratings) > OPPONENTS_TO_ESTABLISH:  # the ladder is not small, so less need be read
        top = top.filter(depth__lte=ratings[-1].depth)
    leaders = list(top.values_list("depth", "provisional", "points")[:EXACT_RANKS])
    if len(leaders) <= OPPONENTS_TO_ESTABLISH:
        return _ranked_among_few(ratings, [(new, -points) for _, new, points in leaders])
    ahead = [bisect_left(leaders, each.depth, key=itemgetter(0)) for each in ratings]
    if EXACT_RANKS in ahead:
        depths, totals = counting.remembered(
            f"census.{ladder.slug}", lambda: _census(ladder), CENSUS_MINUTES
        )
        ahead = [
            n if n < EXACT_RANKS else max(n, totals[bisect_left(depths, each.depth)])
            for n, each in zip(ahead, ratings, strict=True)
        ]
    return [
        Standing(n + 1, each, max(0, OPPONENTS_TO_ESTABLISH - each.opponents))
        for n, each in zip(ahead, ratings, strict=True)
    ]


def standing_of(ladder: Ladder, player_id: int | None) -> Standing | None:
    found = ranked(ladder, standings(ladder).filter(player=player_id)) if player_id else []
    return found[0] if found else None


def _ranked_among_few(ratings: list[Rating], places: list[tuple[bool, int]]) -> list[Standing]:
    """Nobody here has three others to play, so `depth`, which asks for that, is not the order."""

    def place(rating: Rating) -> tuple[bool, int]:
        return rating.provisional, -rating.points

    return [
        Standing(1 + sum(other < place(each) for other in places), each, 0)
        for each in sorted(ratings, key=lambda each: (place(each), each.pk))
    ]


def _census(ladder: Ladder) -> tuple[list[int], list[int]]:
    """Each depth at which someone stands, and how many stand above it."""
    crowds = dict(standings(ladder).order_by("depth").values_list("depth").annotate(Count("pk")))
    return list(crowds), list(accumulate(crowds.values(), initial=0))
