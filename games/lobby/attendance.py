"""Keeping live searches going for as long as their player is on the site.

The socket of any page holds them. When one closes, the player's other pages are asked to speak up,
so no count of pages is stored that a crash could leave wrong.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.notifications import notices, nudges
from games.lobby import seating
from games.lobby.models import Search, SearchQuerySet
from okiya_site.common import transactions

HELD_FOR = timedelta(seconds=90)  # a hidden tab may be heard from only once a minute
GONE_AFTER = timedelta(minutes=1)  # time to mend a connection, or for the site to restart
IDLE_AFTER = timedelta(minutes=30)  # or a forgotten tab would be paired tomorrow


def hold(player_id: int, *, active: bool = False) -> bool:
    """A socket is open, and `release` will say when it closes. False if there is no search."""
    now = timezone.now()
    signs = {"seen_at": now, "held_until": now + HELD_FOR}
    if active:
        signs["active_at"] = now
    return _update(_live().filter(player=player_id), **signs)


def release(player_id: int) -> None:
    """A socket has closed. The searches stay present until the next page has had time to open."""
    now = timezone.now()
    if _update(_live().filter(player=player_id, held_until__gt=now), seen_at=now, held_until=None):
        nudges.tell_pages(player_id, "roll_call")


def keep_alive(search: Search) -> None:
    """For a page without a socket, which has to keep asking."""
    Search.objects.filter(pk=search.pk).update(seen_at=timezone.now())


def end_deserted() -> None:
    """End the live searches of those who have left the site, or left it open and walked away."""
    now = timezone.now()
    unheld = Q(held_until=None) | Q(held_until__lte=now)
    gone = Q(unheld, seen_at__lte=now - GONE_AFTER)
    deserted = _live().filter(gone | Q(active_at__lte=now - IDLE_AFTER))
    for search in deserted.select_related("player"):
        with transaction.atomic():
            ended = seating.end_searches(deserted.filter(pk=search.pk))
            if ended and search.active_at <= now - IDLE_AFTER:
                _explain(search)


def _explain(search: Search) -> None:
    notices.tell(
        search.player,
        notices.Kind.CALLED_OFF,
        gettext_noop("Your search for an opponent has ended, because you seemed to be away"),
        path=search.get_absolute_url(),
        by_mail=False,
    )


@transactions.brief()
def _update(searches: SearchQuerySet, **columns: object) -> bool:
    """A search that is locked is being paired or ended, and waiting for it could deadlock."""
    free = searches.select_for_update(skip_locked=True).values("pk")
    return bool(Search.objects.filter(pk__in=free).update(**columns))


def _live() -> SearchQuerySet:
    return Search.objects.waiting().filter(live=True)
