"""Telling the members who asked for it that someone is looking for a match.

A notice names nobody, as the queue does not, and lasts only as long as its search.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.functional import lazystr
from django.utils.translation import gettext_noop

from accounts import social
from accounts.models import Notice, User
from accounts.notifications import notices, nudges
from games.lobby import eligibility
from games.lobby.models import Search
from games.matches import arrivals, vacations

FIRST_ROUND_AFTER = timedelta(seconds=20)  # so that a change of mind disturbs nobody
BETWEEN_ROUNDS = timedelta(minutes=10)
TOLD_IN_A_ROUND = 20  # only one of them can have the match
AT_MOST_EVERY = timedelta(hours=2)


def choose(*, player: User, wanted: bool) -> None:
    User.objects.filter(pk=player.pk).update(search_alerts=wanted)


@transaction.atomic
def announce(search_id: int) -> None:
    """Tell the next few members of this search, if a round is due and its player is there."""
    now = timezone.now()
    due = Search.objects.present().filter(pk=search_id, alert_at__lte=now)
    # With the lock, a search that ends now finds these notices to withdraw.
    if not (search := due.select_for_update(of=["self"]).first()):
        return
    due.update(alert_at=now + BETWEEN_ROUNDS)
    # Players are locked before searches, so this must not wait for one.
    audience = _audience(search).select_for_update(no_key=True, skip_locked=True)
    for member in audience[:TOLD_IN_A_ROUND]:
        if eligibility.can_be_paired(member):
            User.objects.filter(pk=member.pk).update(alerted_at=now)
            _tell(member, search)


def withdraw(searches: Collection[Search], *, told: User | None = None) -> None:
    """Take back the notices of these searches, from everyone or from one who was `told`."""
    paths = [search.invitation_path for search in searches]
    stale = Notice.objects.filter(path__in=paths, kind=Notice.Kind.SEARCHING)
    if told:
        stale = stale.filter(player=told)
    for player_id in stale.filter(seen=False).values_list("player", flat=True):
        nudges.nudge(player_id)
    stale.delete()


def _audience(search: Search) -> QuerySet[User]:
    """Whoever has asked, is awake and is free to play. Those told longest ago come first."""
    now = timezone.now()
    asked = User.objects.members().filter(search_alerts=True, is_program=False)
    nights = asked.values("time_zone", "night_starts").distinct()
    asleep = [Q(**night) for night in nights if User(**night).night.covers(now)]
    return (
        asked.exclude(Q(*asleep, _connector=Q.OR))
        .exclude(alerted_at__gt=now - AT_MOST_EVERY)
        .exclude(pk__in=[search.player_id, *social.shunned_by(search.player_id)])
        .exclude(pk__in=Notice.objects.filter(path=search.invitation_path).values("player"))
        .exclude(pk__in=Search.objects.waiting().filter(preset=search.preset).values("player"))
        .exclude(pk__in=vacations.under_way().values("player"))
        .exclude(pk__in=arrivals.seats_against_people().values("player"))
        .order_by(F("alerted_at").asc(nulls_first=True), "pk")
    )


def _tell(member: User, search: Search) -> None:
    sentence = gettext_noop("Someone wants to play %(game)s by correspondence")
    if search.live:
        sentence = gettext_noop("Someone wants to play %(game)s (%(clock)s)")
    notices.tell(
        member,
        Notice.Kind.SEARCHING,
        sentence,
        path=search.invitation_path,
        game=str(search.terms.rules.name),
        clock=lazystr(search.terms.time_control),
    )
