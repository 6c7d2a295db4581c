"""Downtime costs nobody.

Web processes beat once a second. A gap is an outage, and the beat that ends it moves every
deadline on. The sweep judges by the last beat instead of the time, so it flags nobody meanwhile.
A step of the system clock looks like a gap, forwards or backwards, and is made good the same way.
"""

import logging
import secrets
from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Presence
from accounts.timezones import Night
from games.matches import notifications, stalls, time_warnings
from games.matches.clocks import SILENCE
from games.matches.models import Heartbeat, Match, Seat, Vacation
from okiya_site.common import transactions
from okiya_site.common.statements import Statement

logger = logging.getLogger(__name__)
WEB = "web"
INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
NOTICEABLE = timedelta(minutes=1)  # notices name a deadline to the minute
PADDING_BYTES = 100_000  # more than any move writes
IDS_IN_A_STATEMENT = 10_000  # SQLite takes at most 32,766 values

# Sent with `length`, inside the transaction, for deadlines that other apps keep. The length is
# negative when the system clock has been set back.
outage_ended = Signal()
_ALL = Statement(lambda: Heartbeat.objects.values_list("source", "at"))  # a handful of rows


class Served(NamedTuple):
    """Until when moves could be taken."""

    site: datetime | None
    stalled: dict[int, datetime]  # by the id of the match


def served() -> Served:
    beats = dict(_ALL.rows())
    return Served(beats.get(WEB), stalls.among(beats))


def last() -> datetime | None:
    return served().site


def is_out_of_step(at: datetime | None, now: datetime) -> bool:
    return bool(at and abs(now - at) > OUTAGE)


def beat(outage: timedelta = OUTAGE, *, padded: bool = False) -> None:
    """A full disk may have room for a beat and none for a move. A padded beat needs more."""
    padding = secrets.token_urlsafe(PADDING_BYTES) if padded else ""  # random, or it would compress
    with transactions.brief():
        row, now = Heartbeat.objects.filter(source=WEB), timezone.now()
        if row.filter(at__range=(now - outage, now + OUTAGE)).update(at=now, padding=padding):
            return
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
            source=WEB, defaults={"at": timezone.now()}
        )
        now = timezone.now()
        if now - heartbeat.at > outage:
            _credit(heartbeat.at, now)
        elif heartbeat.at - now > OUTAGE:
            _set_back(heartbeat.at, now)
        row.update(at=now, padding=padding)


def catch_up() -> None:
    """Call before judging a player's request, which may be the first thing after an outage."""
    if is_out_of_step(last(), timezone.now()):
        beat()


def _credit(since: datetime, now: datetime) -> None:
    matches = stalls.all_but_stalled(since)
    for_nights = _corrections_for_nights(matches, since, now)
    # A bot may have moved during the outage. That turn starts afresh.
    afresh = matches.filter(clock_started_at__gt=since, clock_started_at__lt=now).update(
        deadline=now + (F("deadline") - F("clock_started_at")),
        clock_started_at=now,
        revision=F("revision") + 1,
    )
    spared = afresh + matches.filter(clock_started_at__lte=since).update(
        **_moved(now - since, "deadline", "clock_started_at"), revision=F("revision") + 1
    )
    _correct(for_nights)
    _move_the_rest(matches, since, now)
    seconds = (now - since).total_seconds()
    transaction.on_commit(
        lambda: logger.info("Credited an outage of %.1f s to %d running clocks", seconds, spared)
    )


def _set_back(since: datetime, now: datetime) -> None:
    step = now - since
    matches = stalls.all_but_stalled(since)
    # A turn that has begun since the step is in the new time already.
    earlier = matches.exclude(clock_started_at__range=(now - OUTAGE, now))
    for_nights = _corrections_for_nights(earlier, since, now)
    earlier.update(
        **_moved(step, "deadline", "clock_started_at", "bot_due_at", "warn_at", "remind_at"),
        revision=F("revision") + 1,
    )
    _correct(for_nights)
    # Nights may now lie elsewhere in these turns. The sweep works a warning out before sending it.
    matches.filter(clock_hours__gt=0, warn_at__gt=now).update(warn_at=now)
    _move_the_rest(matches, since, now)
    # Or a worker that died now, and a player who left, would be here until the time came again.
    workers = Heartbeat.objects.exclude(source__startswith=stalls.PREFIX)
    workers.filter(at__gt=now).update(**_moved(step, "at"))
    Presence.objects.filter(seen_at__gt=now).update(**_moved(step, "seen_at"))
    waiting = Seat.objects.filter(match__in=matches.filter(awaits_players=True))
    waiting.update(**_moved(step, "present_until"))
    seconds = -step.total_seconds()
    transaction.on_commit(
        lambda: logger.warning("The system clock went back %.1f s. So did all deadlines", seconds)
    )


def _corrections_for_nights(
    matches: QuerySet[Match], since: datetime, now: datetime
) -> dict[timedelta, list[int]]:
    """SQL moves each deadline by the whole gap, which is wrong where a night does not count.

    Return the ids of those matches by how much further they must move. The amounts are few.
    """
    running = matches.filter(
        clock_hours__gt=0, deadline__isnull=False, clock_started_at__lt=max(since, now)
    )
    movers = Seat.objects.filter(~Q(night_zone=""), match__in=running, number=F("match__to_move"))
    corrections = defaultdict(list)
    for match_id, zone, starts, started_at, deadline in movers.values_list(
        "match", "night_zone", "night_starts", "match__clock_started_at", "match__deadline"
    ):
        assert started_at
        assert deadline
        night, stood_from = Night(ZoneInfo(zone), starts), max(since, started_at)
        due = night.add_waking_time(now, night.waking_time(stood_from, deadline))
        if further := due - deadline - (now - stood_from):
            corrections[further].append(match_id)
    return corrections


def _correct(corrections: dict[timedelta, list[int]]) -> None:
    for further, match_ids in corrections.items():
        for start in range(0, len(match_ids), IDS_IN_A_STATEMENT):
            some = Match.objects.filter(pk__in=match_ids[start : start + IDS_IN_A_STATEMENT])
            some.update(**_moved(further, "deadline"))


def _move_the_rest(matches: QuerySet[Match], since: datetime, now: datetime) -> None:
    # Nobody could be present meanwhile, so absence is counted afresh.
    watched = matches.filter(Q(missed_at__isnull=False) | Q(claim_at__isnull=False))
    watched.update(missed_at=now + SILENCE, claim_at=None)
    Vacation.objects.filter(ends_at__gt=since).update(
        **_moved(now - since, "started_at", "ends_at", "remind_at")
    )
    if abs(now - since) >= NOTICEABLE:
        notifications.all_deadlines_moved()
        time_warnings.all_deadlines_moved()
    outage_ended.send(Heartbeat, length=now - since)


def _moved(by: timedelta, *columns: str) -> dict[str, object]:
    return {column: F(column) + by for column in columns}
