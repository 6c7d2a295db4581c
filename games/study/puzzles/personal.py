"""What puzzles store about a player."""

from dataclasses import asdict
from typing import Any

from accounts.models import User
from games.study.puzzles.models import Attempt, Puzzler
from games.study.puzzles.standings import standing_of


def export(player: User) -> dict[str, Any]:
    return asdict(standing_of(player)) | {
        "first_attempts": [
            {
                "puzzle": attempt.puzzle_id,
                "started_at": attempt.started_at.isoformat(),
                "result": attempt.result,
                "right_moves": attempt.step,
                "mistake": attempt.mistake,
                "rating_change": attempt.change,
                "daily": attempt.day and attempt.day.isoformat(),
            }
            for attempt in Attempt.objects.filter(player=player).order_by("pk")
        ]
    }


def erase(player: User) -> None:
    """Puzzles keep the ratings that they have earned."""
    Puzzler.objects.filter(player=player).delete()
    Attempt.objects.filter(player=player).delete()
