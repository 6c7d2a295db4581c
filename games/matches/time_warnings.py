"""Warning a correspondence player that their time is running out.

When one turn's warning falls due, it takes in all those that would follow within a day. Several
turns share one notice, whose page offers a vacation, so a missed day brings one warning.
"""

from datetime import datetime, timedelta

from django.db.models import Count, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Notice, User
from accounts.notifications import notices, nudges
from games.matches import notifications, storage, vacations
from games.matches.models import Match
from games.matches.models.match import MatchQuerySet
from okiya_site.common import transactions

LOOKS_AHEAD = timedelta(days=1)
AT_MOST_EVERY = timedelta(hours=1)  # a turn that falls due sooner joins the notice that there is

ONE_MATCH = gettext_noop("Your time is running out in one match")
SEVERAL = gettext_noop("Your time is running out in %(count)s matches")
SEVERAL_WITH_OFFER = gettext_noop(
    "Your time is running out in %(count)s matches. Move, or take a vacation"
)


def short_of_time(player_id: int) -> MatchQuerySet:
    """The running turns that this player has been warned of, the most urgent first."""
    return Match.objects.waiting_for(player_id).filter(warned=True, deadline__isnull=False)


@transactions.brief()
def send(player_id: int) -> list[int]:
    """Warn the player, if that is due. Returns the ids of the matches that the warning is about.

    A match that is locked just now is left to the next sweep, which cannot deadlock with a move.
    """
    player, now = User.objects.locked(player_id), timezone.now()
    running = Match.objects.waiting_for(player_id).filter(deadline__isnull=False)
    soon = running.filter(Q(warned=True) | Q(warn_at__lte=now + LOOKS_AHEAD))
    locked = list(soon.select_for_update(skip_locked=True).values_list("pk", flat=True))
    _correct_warning_times(locked, player, now)
    ids = list(soon.filter(pk__in=locked).values_list("pk", flat=True))
    turns = Match.objects.filter(pk__in=ids)
    if not turns.filter(warned=False, warn_at__lte=now).exists():
        return []
    turns.filter(warn_at__lte=now + AT_MOST_EVERY).update(warn_at=None)
    turns.update(warned=True)  # the later ones keep their `warn_at`, for `note_move`

    shared = _shared_notice(player_id)
    if len(ids) == 1 and not shared.exists():
        notifications.time_warning(storage.settled(ids[0]))
        return ids
    paths = [reverse("match", args=[pk]) for pk in ids]
    player.notices.filter(kind=Notice.Kind.TIME_WARNING, path__in=paths).delete()
    if shared.filter(created_at__gt=now - AT_MOST_EVERY).exists():
        revise(player_id)
        return ids
    shared.delete()
    count, deadline = _count_and_first_deadline(player_id)
    notices.tell(
        player,
        Notice.Kind.TIME_WARNING,
        _sentence(player, count),
        path=reverse("short_of_time"),
        deadline=deadline,
        count=str(count),
    )
    return ids


def _correct_warning_times(match_ids: list[int], player: User, now: datetime) -> None:
    """An outage moves the deadlines on, but leaves each `warn_at` to be worked out later."""
    unwarned = Match.objects.filter(pk__in=match_ids, warned=False)
    for match in unwarned.defer("setup", "state").with_seats():
        if (warn_at := match.clock.schedule_warning(player.night, now).warn_at) != match.warn_at:
            Match.objects.filter(pk=match.pk).update(warn_at=warn_at)


def note_move(match: Match) -> None:
    """The mover is here after all. So their turns that were warned of early can be warned again."""
    later = timezone.now() + AT_MOST_EVERY
    early = Match.objects.waiting_for(match.waiting_for_id).filter(warned=True, warn_at__gt=later)
    free = early.exclude(pk=match.pk).select_for_update(skip_locked=True)
    Match.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(warned=False)


def revise(player_id: int) -> None:
    """Keep the player's shared notice true, now that one of its turns has changed."""
    # The lock makes two moves take turns, so that the second counts without the first.
    if not (notice := _shared_notice(player_id).select_for_update().first()):
        return
    count, notice.deadline = _count_and_first_deadline(player_id)
    if count:
        notice.template, notice.words = _sentence(notice.player, count), {"count": str(count)}
        notice.save(update_fields=["template", "words", "deadline"])
    else:
        notice.delete()
    nudges.nudge(player_id)


def all_deadlines_moved() -> None:
    """Keep everyone's shared notice true after an outage."""
    shared = Notice.objects.filter(path=reverse("short_of_time"))
    notifications.restate_deadlines(shared, Match.objects.filter(warned=True))


def withdraw(player_id: int) -> None:
    _shared_notice(player_id).delete()


def _shared_notice(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id, path=reverse("short_of_time"))


def _count_and_first_deadline(player_id: int) -> tuple[int, datetime | None]:
    found = short_of_time(player_id).aggregate(count=Count("pk"), first=Min("deadline"))
    return found["count"], found["first"]


def _sentence(player: User, count: int) -> str:
    if count == 1:
        return ONE_MATCH
    return SEVERAL_WITH_OFFER if vacations.most_days(player) else SEVERAL
