"""Letting visitors play, and clearing up after those who never came back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import Club, User
from games.matches.models import Match, Seat, Status
from games.matches.refusals import NotYours, TooFast

NEVER_PLAYED, NEVER_RETURNED = timedelta(days=1), timedelta(days=30)


def player_or_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    if not Club.get().admits_guests:
        raise NotYours(_("Log in to play on this site."))
    if not guests.may_create(request):
        raise TooFast(_("Too many guests have come from your address. Sign up, or try later."))
    return guests.log_in(request)


def unused() -> QuerySet[User]:
    """A guest who has met another person stays, because that person's history needs them."""
    now, seats = timezone.now(), Seat.objects.filter(player=OuterRef("pk"))
    needed = (
        Q(match__seat__player__is_bot=False, match__seat__player__is_guest=False)
        | Q(match__status=Status.PLAYING)
        | Q(has_moved=True, match__ended_at__gt=now - NEVER_RETURNED)
    )
    old = User.objects.filter(is_guest=True, date_joined__lt=now - NEVER_PLAYED)
    gone = old.exclude(presence__seen_at__gt=now - NEVER_PLAYED)  # a quiz is no match
    return gone.exclude(Exists(seats.filter(needed)))


@transaction.atomic
def remove(guest_id: int) -> None:
    if guest := unused().select_for_update().filter(pk=guest_id).first():
        Match.objects.of(guest_id).delete()
        guest.delete()
