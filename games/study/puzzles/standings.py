"""How a player is doing at puzzles."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.study.puzzles.models import Attempt, Puzzler, Result


@dataclass(frozen=True)
class Standing:
    rating: int
    provisional: bool
    attempts: int  # rated ones
    solved: int  # of those
    streak: int
    daily_done: bool  # today's, solved or not


def standing_of(player: User) -> Standing:
    """A streak is the days in a row, by the player's own calendar, with the daily puzzle solved."""
    puzzler = Puzzler.objects.filter(player=player).first() or Puzzler()
    ended = Attempt.objects.filter(player=player, day__isnull=False).exclude(result=Result.OPEN)
    results = dict(ended.values_list("day", "result"))
    today = timezone.localdate(timezone=player.zone)
    latest, streak = today if today in results else today - timedelta(days=1), 0
    while results.get(latest - timedelta(days=streak)) == Result.SOLVED:
        streak += 1
    return Standing(
        rating=puzzler.rating,
        provisional=puzzler.provisional,
        attempts=puzzler.attempts,
        solved=puzzler.solved,
        streak=streak,
        daily_done=today in results,
    )
