"""How a player is doing at puzzles."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from accounts.models import User
from games.study.puzzles.models import Attempt, Puzzler, Result

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Standing:
    rating: int
    provisional: bool
    attempts: int  # rated ones
    solved: int  # of those
    solved_in_all: int  # with those from before logging in, which are unrated
    streak: int
    daily_done: bool  # today's, solved or not


def standing_of(player: User, pending: date | None = None) -> Standing:
    """A streak is the days in a row, by the player's own calendar, with the daily puzzle solved.

    `pending` is the day of a puzzle that is on the screen, and so has not broken the streak yet.
    """
    puzzler = Puzzler.objects.filter(player=player).first() or Puzzler()
    ended = Attempt.objects.filter(player=player, day__isnull=False).exclude(result=Result.OPEN)
    results = dict(ended.values_list("day", "result"))
    today = timezone.localdate(timezone=player.zone)
    # A visitor's days are those of UTC, so they may bring along the puzzle of their own tomorrow.
    days = [today, today - DAY, today + DAY, *([today - 2 * DAY] if pending == today - DAY else [])]
    latest, streak = next((day for day in days if day in results), today), 0
    while results.get(latest - streak * DAY) == Result.SOLVED:
        streak += 1
    unrated_wins = Attempt.objects.filter(player=player, result=Result.SOLVED, change=None)
    return Standing(
        rating=puzzler.rating,
        provisional=puzzler.provisional,
        attempts=puzzler.attempts,
        solved=puzzler.solved,
        solved_in_all=puzzler.solved + unrated_wins.count(),
        streak=streak,
        daily_done=today in results,
    )
