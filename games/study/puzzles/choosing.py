"""Which puzzle comes next, and which is the day's."""

from contextlib import suppress
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.ladder import elo
from games.study.puzzles.models import Attempt, Puzzle, Puzzler, Result


def unplayed_by(player_id: int) -> QuerySet[Puzzle]:
    """Daily puzzles are kept apart, so that nobody meets one before its day."""
    played = Attempt.objects.filter(player=player_id, puzzle=OuterRef("pk"))
    return Puzzle.objects.filter(~Exists(played), day=None)


def untouched() -> QuerySet[Puzzle]:
    played = Attempt.objects.filter(puzzle=OuterRef("pk"))
    return Puzzle.objects.filter(~Exists(played), attempts=0, day=None)


def nearest(puzzles: QuerySet[Puzzle], level: int) -> Puzzle | None:
    above = puzzles.filter(rating__gte=level).order_by("rating", "pk").first()
    below = puzzles.filter(rating__lt=level).order_by("-rating", "-pk").first()
    return min(filter(None, (above, below)), key=lambda p: abs(p.rating - level), default=None)


def next_for(player: User) -> Puzzle | None:
    """One that they have begun, or else the nearest to their rating. Asking again skips nothing."""
    begun = Attempt.objects.filter(player=player, result=Result.OPEN).select_related("puzzle")
    if attempt := begun.exclude(step=0, puzzle__day__isnull=False).first():  # merely opened
        return attempt.puzzle
    puzzler = Puzzler.objects.filter(player=player).first() or Puzzler()
    return nearest(unplayed_by(player.pk), puzzler.rating)


def daily(day: date) -> Puzzle | None:
    """Chosen when it is first asked for: of middling difficulty, and new to everyone."""
    chosen, spare = Puzzle.objects.filter(day=day), Puzzle.objects.filter(day=None)
    if puzzle := chosen.first():
        return puzzle
    if choice := nearest(untouched(), elo.START) or spare.order_by("attempts").first():
        with suppress(IntegrityError), transaction.atomic():  # another request chose first
            spare.filter(pk=choice.pk).update(day=day)
        return daily(day)
    return None
