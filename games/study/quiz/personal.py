"""What the quiz stores about a player."""

from accounts.models import User
from games.study.quiz.models import Round
from okiya_site.common.personal_data import Json, each, pick_each


def export(player: User) -> Json:
    return {
        "quiz": {
            "points": dict(player.quiz_scores.values_list("period", "points")),
            "questions": pick_each(player.quiz_attempts.all(), "key first_answer paid"),
            "rounds": map(_round, each(player.quiz_rounds.prefetch_related("turns"))),
        }
    }


def erase(player: User) -> None:
    for rows in player.quiz_rounds, player.quiz_attempts, player.quiz_scores:
        rows.all().delete()


def _round(round_: Round) -> Json:
    """A question that is still open is left out, and its answer with it."""
    return {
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
