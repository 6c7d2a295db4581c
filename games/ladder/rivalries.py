"""Keeping each player's record against each person whom they have met."""

from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

from django.utils import timezone

from games.ladder.early_losses import Pair
from games.ladder.models import Rating, Rivalry
from okiya_site.common import statements


class Finisher(NamedTuple):
    """A person at the end of a match."""

    rating: Rating
    rank: int
    change: int | None


def tally(finishers: Sequence[Finisher], uncounted: Collection[Pair], *, annuls: bool) -> None:
    """Add a match to the records of its people, or take it out again.

    Their ratings must be locked. What they count about people changes in memory, for the caller to
    store.
    """
    if len(finishers) < 2:
        return
    ratings, step = [each.rating for each in finishers], -1 if annuls else 1
    known = Rivalry.objects.filter(rating__in=ratings, opponent__in=[r.player_id for r in ratings])
    stored = {(each.rating_id, each.opponent_id): each for each in known}
    met_someone = set()
    for own, other in permutations(finishers, 2):
        rating, opponent_id = own.rating, other.rating.player_id
        rivalry = stored.get((rating.pk, opponent_id))
        rivalry = rivalry or Rivalry(rating=rating, opponent_id=opponent_id)
        rivalry.matches += step
        rivalry.wins += step * (own.rank < other.rank)
        rivalry.losses += step * (own.rank > other.rank)
        rivalry.points += step * (own.change or 0)
        if {(rating.player_id, opponent_id), (opponent_id, rating.player_id)}.isdisjoint(uncounted):
            rating.opponents += bool(rivalry.counted + step) - bool(rivalry.counted)
            rivalry.counted += step
            met_someone.add(rating)
        if not annuls:
            rivalry.played_at = timezone.now()
        _store(rivalry)
    for rating in met_someone:
        rating.matches_against_people += step


def _store(rivalry: Rivalry) -> None:
    if rivalry.pk:
        statements.update(rivalry, ["matches", "wins", "losses", "counted", "points", "played_at"])
    else:
        statements.insert(rivalry)
