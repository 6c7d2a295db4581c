"""The times in which nobody could be expected to move: outages, and the admins' pause."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, Max, OuterRef, Q
from django.utils import timezone

from accounts.timezones import Span
from games.competitions.models import Competition, Interruption, Kind, Status
from games.matches.clocks import SeatClock
from games.matches.models import Match, Seat

KEPT_FOR = timedelta(weeks=60)  # longer than any season


def note_outage(length: timedelta, **kwargs: object) -> None:
    """Record it for the sweep. The heartbeat holds every match's lock, so it may take no other.

    Whoever an arena paired just before may have given up waiting. So a match of theirs in which not
    everyone has moved stops being compulsory: if they do not come, it is aborted.
    """
    running, now = Competition.objects.filter(status=Status.RUNNING), timezone.now()
    if not running.exists():
        return
    Interruption.objects.filter(ended_at__lt=now - KEPT_FOR).delete()
    Interruption.objects.create(started_at=now - length, ended_at=now, is_outage=True)
    unmoved = Seat.objects.filter(match=OuterRef("pk"), has_moved=False)
    arenas = running.filter(kind=Kind.ARENA)
    unbegun = Match.objects.playing().filter(Exists(unmoved), pairing__competition__in=arenas)
    free = unbegun.select_for_update(skip_locked=True, of=["self"]).values_list("pk", flat=True)
    Match.objects.filter(pk__in=list(free)).update(compulsory=False, revision=F("revision") + 1)


def note_pause() -> None:
    Interruption.objects.create(started_at=timezone.now(), is_outage=False)


def note_resumption() -> None:
    Interruption.objects.filter(ended_at=None).update(ended_at=timezone.now())


def latest_id() -> int:
    return int(Interruption.objects.aggregate(latest=Max("pk", default=0))["latest"])


def extend(arena: Competition) -> timedelta:
    """Give a locked arena back the time of any new outages, in memory. Returns how much.

    An outage ends before it begins if the system clock was set back, and the arena follows that.
    """
    assert arena.ends_at
    before = arena.ends_at
    for each in Interruption.objects.filter(pk__gt=arena.last_outage, is_outage=True).order_by(
        "pk"
    ):
        arena.last_outage = each.pk
        if each.ended_at and each.started_at < arena.ends_at:
            arena.ends_at += each.ended_at - each.started_at
    return arena.ends_at - before


def since(start: datetime, now: datetime) -> list[Span]:
    """Return the interruptions from then until now, in order and with no overlap."""
    rows = Interruption.objects.filter(Q(ended_at__gt=start) | Q(ended_at=None))
    spans: list[Span] = []
    for began, ended in rows.order_by("started_at").values_list("started_at", "ended_at"):
        began, ended = max(began, spans[-1][1] if spans else start), ended or now
        if began < ended:
            spans.append((began, ended))
    return spans


def served(clock: SeatClock, start: datetime, end: datetime, spans: list[Span]) -> timedelta:
    """Return how much this clock would count from start to end, outside these interruptions."""
    overlaps = ((max(start, began), min(end, ended)) for began, ended in spans)
    lost = (clock.time_between(began, ended) for began, ended in overlaps if began < ended)
    return clock.time_between(start, end) - sum(lost, timedelta())
