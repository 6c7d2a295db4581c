"""Downtime costs nobody.

Web processes beat once a second. A gap is an outage, and the beat that ends it moves every
deadline on. The sweep judges by the last beat instead of the time, so it flags nobody meanwhile.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone

from games.matches import turns
from games.matches.models import Heartbeat, Match, Vacation
from relay.statements import Statement

logger = logging.getLogger(__name__)
WEB = "web"
INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)

# Sent with `length`, inside the transaction, for deadlines that other apps keep.
outage_ended = Signal()
_LAST = Statement(lambda: Heartbeat.objects.filter(source=WEB).values_list("at"))


def last() -> datetime | None:
    return next((at for (at,) in _LAST.rows()), None)


@transaction.atomic
def beat(outage: timedelta = OUTAGE) -> None:
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        source=WEB, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - heartbeat.at > outage:
        _credit(heartbeat.at, now)
    Heartbeat.objects.filter(source=WEB).update(at=now)


def catch_up() -> None:
    """Call before judging a player's request, which may be the first thing after an outage."""
    at = last()
    if at and timezone.now() - at > OUTAGE:
        beat()


def _credit(since: datetime, now: datetime) -> None:
    matches = Match.objects.playing()
    # A bot may have moved during the outage. That turn starts afresh.
    afresh = matches.filter(clock_started_at__gt=since, clock_started_at__lt=now).update(
        deadline=now + (F("deadline") - F("clock_started_at")),
        clock_started_at=now,
        revision=F("revision") + 1,
    )
    spared = afresh + matches.filter(clock_started_at__lte=since).update(
        deadline=F("deadline") + (now - since),
        clock_started_at=F("clock_started_at") + (now - since),
        revision=F("revision") + 1,
    )
    # Nobody could be present meanwhile, so absence is counted afresh.
    watched = matches.filter(Q(missed_at__isnull=False) | Q(claim_at__isnull=False))
    watched.update(missed_at=now + turns.SILENCE, claim_at=None)
    Vacation.objects.filter(ends_at__gt=since).update(
        **{column: F(column) + (now - since) for column in ("started_at", "ends_at", "remind_at")}
    )
    outage_ended.send(Heartbeat, length=now - since)
    seconds = (now - since).total_seconds()
    transaction.on_commit(
        lambda: logger.info("Credited an outage of %.1f s to %d running clocks", seconds, spared)
    )
