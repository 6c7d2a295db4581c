"""Points for this week and for all time. Equals share a rank."""

from dataclasses import dataclass

from django.db.models import Count, F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.ladder.standings import CENSUS_MINUTES, EXACT_RANKS
from games.study.quiz.models import Score
from okiya_site.common import counting

ALL_TIME = "all"
SHOWN = 20


@dataclass(frozen=True)
class Standing:
    rank: int
    player: User
    points: int

    @property
    def is_exact(self) -> bool:
        return self.rank <= EXACT_RANKS


def this_week() -> str:
    """It begins on Monday at 00:00 UTC, for everyone."""
    return f"{timezone.now():%G-W%V}"


def credit(player: User, points: int) -> None:
    for period in ALL_TIME, this_week():
        _add(player, period, points)


def transfer(points: int, *, source: User, player: User) -> None:
    """The source loses all that it has. No more counts for this week than it earned this week."""
    for period in ALL_TIME, this_week():
        if share := min(points, points_of(source, period)):
            _add(player, period, share)
    source.quiz_scores.all().delete()


def _add(player: User, period: str, points: int) -> None:
    if not player.quiz_scores.filter(period=period).update(points=F("points") + points):
        player.quiz_scores.create(period=period, points=points)


def points_of(player: User, period: str) -> int:
    return sum(player.quiz_scores.filter(period=period).values_list("points", flat=True))


def standings(period: str, viewer: User | None = None) -> list[Standing]:
    """The leaders, and then the viewer if they are further down."""
    rows: list[Standing] = []
    leaders = _listed(period).select_related("player").order_by("-points", "player_id")[:SHOWN]
    for place, score in enumerate(leaders, 1):
        rank = rows[-1].rank if rows and rows[-1].points == score.points else place
        rows.append(Standing(rank, score.player, score.points))
    is_below = viewer and all(row.player != viewer for row in rows)
    if is_below and (own := _listed(period).filter(player=viewer).first()):
        rows.append(Standing(_ahead(period, own.points) + 1, own.player, own.points))
    return rows


def _ahead(period: str, points: int) -> int:
    """How many have more. Far down it goes by a census, as on a ladder."""
    few = _listed(period).filter(points__gt=points).order_by("-points")[:EXACT_RANKS].count()
    if few < EXACT_RANKS:
        return few
    crowds = counting.remembered(f"census.quiz.{period}", lambda: _census(period), CENSUS_MINUTES)
    return max(few, sum(crowd for theirs, crowd in crowds.items() if theirs > points))


def _census(period: str) -> dict[int, int]:
    return dict(_listed(period).values_list("points").annotate(Count("pk")))


def _listed(period: str) -> QuerySet[Score]:
    return Score.objects.filter(period=period, player__is_active=True, player__is_guest=False)
