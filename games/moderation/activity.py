"""Who is new, and who has drifted away."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from accounts.models import Presence, User
from games.matches.models import Move, Seat

DAYS = 30  # for which a member is new, and after which an unseen one has drifted away


def new(users: QuerySet[User]) -> QuerySet[User]:
    return users.filter(date_joined__gt=_since())


def drifted(users: QuerySet[User]) -> QuerySet[User]:
    """A session lasts for a year, so the last login alone would take regulars for absentees."""
    since = _since()
    moved = _own_seats().filter(Exists(_own_moves().filter(played_at__gt=since)))
    unseen = users.exclude(last_login__gt=since).exclude(presence__seen_at__gt=since)
    return unseen.filter(~Exists(moved), date_joined__lte=since)


def with_last_active(users: QuerySet[User]) -> QuerySet[User]:
    """A browser without scripts opens no socket, so only its moves show that it has been here."""
    seen = Presence.objects.filter(player=OuterRef("pk")).values("seen_at")
    last_move = Subquery(_own_moves().order_by("-number").values("played_at")[:1])
    seats = _own_seats().annotate(moved=last_move).order_by(F("moved").desc(nulls_last=True))
    signs = "last_login", Subquery(seen), Subquery(seats.values("moved")[:1])
    # On SQLite, the greatest is null if any of them is.
    return users.annotate(last_active=Greatest(*(Coalesce(sign, "date_joined") for sign in signs)))


def _since() -> datetime:
    return timezone.now() - timedelta(days=DAYS)


def _own_seats() -> QuerySet[Seat]:
    """Not those that they have left, in which a bot goes on moving for them."""
    return Seat.objects.filter(player=OuterRef("pk"), left_by="")


def _own_moves() -> QuerySet[Move]:
    return Move.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
