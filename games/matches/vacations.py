"""Vacation, and the admins' pause: the two reasons for a correspondence clock to stand still."""

import math
from datetime import UTC, datetime, timedelta

from django.db.models import BigIntegerField, DateTimeField, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Club, User
from games.matches.models import BY_CORRESPONDENCE, Match, Vacation
from okiya_site.common.statements import Slot, Statement

ALLOWANCE = timedelta(days=30)  # a calendar year
SHORTEST = timedelta(minutes=1)  # with less left, none can be taken

_PAUSED = Statement(lambda: Club.objects.filter(correspondence_paused=True).values_list("pk"))
_AWAY = Statement(
    lambda: Vacation.objects.filter(
        player=Slot("player", BigIntegerField()), ends_at__gt=Slot("now", DateTimeField())
    ).values_list("pk")
)


def under_way() -> QuerySet[Vacation]:
    return Vacation.objects.filter(ends_at__gt=timezone.now())


def current(player_id: int | None) -> Vacation | None:
    return under_way().filter(player=player_id).first()


def time_left(player_id: int) -> timedelta:
    """This year's allowance, less what has been used. A vacation draws on the year it began in."""
    now = timezone.now()
    new_year = datetime(now.year, 1, 1, tzinfo=UTC)
    taken = Vacation.objects.filter(player=player_id, started_at__gte=new_year)
    return ALLOWANCE - sum((min(v.ends_at, now) - v.started_at for v in taken), timedelta())


def most_days(player: User) -> int:
    """The longest vacation that the player can plan. Its last day may be only a part of one."""
    left = time_left(player.pk)
    return 0 if player.is_guest or left < SHORTEST else math.ceil(left / timedelta(days=1))


def stops_clock_of(player_id: int) -> bool:
    """Every correspondence turn asks this, so its statements are compiled once."""
    return bool(_PAUSED.rows() or _AWAY.rows(player=player_id, now=timezone.now()))


def out_of_step() -> QuerySet[Match]:
    """Matches whose clock runs when it should stand, or stands when it should run."""
    running = BY_CORRESPONDENCE & Q(deadline__isnull=False)
    if Club.get().correspondence_paused:
        return Match.objects.playing().filter(running)
    # Apart, so that each half starts from an index of those few who are away or stopped.
    away = Exists(under_way().filter(player=OuterRef("waiting_for")))
    ids = Match.objects.playing().values_list("pk", flat=True)
    return Match.objects.filter(
        pk__in=[*ids.filter(running, away), *ids.filter(~away, stopped=True)]
    )
