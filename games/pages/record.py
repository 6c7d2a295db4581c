"""A player's results."""

from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from games.matches.models import Match, Result, Seat

Tally = dict[str, int]  # wins, draws and losses
COUNTED = Q(match__annulled_at=None, match__assisted=False)


def history(player: User) -> QuerySet[Match]:
    return Match.objects.of(player.pk).with_seats().order_by("-id")


def tally(player: User) -> Tally:
    return player.seats.filter(COUNTED).aggregate(
        wins=Count("pk", filter=Q(result=Result.WIN)),
        draws=Count("pk", filter=Q(result=Result.DRAW)),
        losses=Count("pk", filter=Q(result=Result.LOSS)),
    )


def head_to_head(viewer_id: int, player: User) -> Tally:
    """From the viewer's side. At a larger table, whoever ranked higher won."""
    seats = Seat.objects.filter(COUNTED, player=viewer_id, match__seat__player=player)
    return seats.annotate(theirs=F("match__seat__rank")).aggregate(
        wins=Count("pk", distinct=True, filter=Q(rank__lt=F("theirs"))),
        draws=Count("pk", distinct=True, filter=Q(rank=F("theirs"))),
        losses=Count("pk", distinct=True, filter=Q(rank__gt=F("theirs"))),
    )
