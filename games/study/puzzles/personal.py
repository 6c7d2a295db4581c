"""What puzzles store about a player."""

from dataclasses import asdict

from accounts.models import User
from games.study.puzzles.models import Attempt, Puzzler
from games.study.puzzles.standings import standing_of
from okiya_site.common.personal_data import Json, each


def export(player: User) -> Json:
    attempts = map(_attempt, each(Attempt.objects.filter(player=player)))
    return {"puzzles": asdict(standing_of(player)) | {"first_attempts": attempts}}


def erase(player: User) -> None:
    """Puzzles keep the ratings that they have earned."""
    Puzzler.objects.filter(player=player).delete()
    Attempt.objects.filter(player=player).delete()


def _attempt(attempt: Attempt) -> Json:
    return {
        "puzzle": attempt.puzzle_id,
        "started_at": attempt.started_at.isoformat(),
        "result": attempt.result,
        "right_moves": attempt.step,
        "mistake": attempt.mistake,
        "rating_change": attempt.change,
        "daily": attempt.day and attempt.day.isoformat(),
    }
