"""What reviews store about a player. The moderators' list, like their log, is not exported."""

from typing import Any

from accounts.models import User
from games.study.review.models import Outlier


def export(player: User) -> list[dict[str, Any]]:
    rows = player.performances.reverse().values("match", "games", "choices", "sound")
    return [dict(row) for row in rows]


def erase(player: User) -> None:
    """The reviews stay with the matches, for the opponents' sake."""
    player.performances.all().delete()
    Outlier.objects.filter(player=player).delete()
