"""What reviews store about a player. The moderators' list, like their log, is not exported."""

from accounts.models import User
from games.study.review.models import Outlier, Performance
from okiya_site.common.personal_data import Json, pick_each


def export(player: User) -> Json:
    performances = Performance.objects.filter(player=player)
    return {"reviews": pick_each(performances, "match games choices sound", by="ended_at")}


def erase(player: User) -> None:
    """The reviews stay with the matches, for the opponents' sake."""
    Performance.objects.filter(player=player).delete()
    Outlier.objects.filter(player=player).delete()
