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
from okiya_site.common.refusals import NotYours, TooFast

NEVER_PLAYED, NEVER_RETURNED = timedelta(days=1), timedelta(days=30)


def player_or_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    if not Club.get().admits_guests:
        raise NotYours(_("Log in to play on this site."))
    if not guests.may_create(request):
        raise TooFast(_("Too many guests have come from your network. Sign up, or try later."))
    return guests.log_in(request)


def needed_for_good() -> QuerySet[User]:
    """A member's history needs the guests in it, and the log those who deleted their data."""
    return _gone().filter(_is_on_record())


def keep(guest_id: int) -> None:
    User.objects.filter(pk=guest_id).update(is_kept=True)


def unused() -> QuerySet[User]:
    lately = Q(has_moved=True, match__ended_at__gt=timezone.now() - NEVER_RETURNED)
    seats = Seat.objects.filter(Q(match__status=Status.PLAYING) | lately, player=OuterRef("pk"))
    return _gone().exclude(_is_on_record()).exclude(Exists(seats))


@transaction.atomic
def remove(guest_id: int) -> None:
    if guest := unused().select_for_update(of=["self"]).filter(pk=guest_id).first():
        Match.objects.of(guest_id).delete()
        guest.delete()


def _gone() -> QuerySet[User]:
    """Without those that are marked as kept, who grow in number for as long as the site runs."""
    since = timezone.now() - NEVER_PLAYED
    old = User.objects.filter(is_guest=True, is_kept=False, date_joined__lt=since)
    return old.exclude(presence__seen_at__gt=since)  # a quiz is no match


def _is_on_record() -> Q:
    with_members = Seat.objects.filter(
        player=OuterRef("pk"),
        match__seat__player__is_bot=False,
        match__seat__player__is_guest=False,
    )
    return Q(Exists(with_members)) | Q(deleted_at__isnull=False)
