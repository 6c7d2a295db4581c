"""What the quiz stores about a player."""

from typing import Any

from accounts.models import User


def export(player: User) -> dict[str, Any]:
    """A question that is still open is left out, and its answer with it."""
    return {
        "points": dict(player.quiz_scores.values_list("period", "points")),
        "questions": list(player.quiz_attempts.values("key", "first_answer", "paid")),
        "rounds": [
            {
                "category": round_.title,
                "started_at": round_.started_at.isoformat(),
                "finished": round_.finished,
                "lifelines": round_.spent,
                "answers": [
                    {
                        "question": turn.question,
                        "position": turn.position,
                        "answer": turn.answers[turn.chosen],
                        "right": turn.is_right,
                        "points": turn.points,
                    }
                    for turn in round_.turns.all()
                    if turn.is_answered
                ],
            }
            for round_ in player.quiz_rounds.order_by("pk").prefetch_related("turns")
        ],
    }


def erase(player: User) -> None:
    for rows in player.quiz_rounds, player.quiz_attempts, player.quiz_scores:
        rows.all().delete()
