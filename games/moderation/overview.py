"""The figures on the admin's front page."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import counting
from games.matches import heartbeat
from games.matches.models import Heartbeat, Match

DAYS = 14
# A worker reports in every 10 s, but only between tasks.
WEB_PATIENCE, WORKER_PATIENCE = timedelta(seconds=10), timedelta(seconds=60)


@dataclass(frozen=True)
class Day:
    date: date
    matches: int
    percent: int  # of the busiest day


@dataclass(frozen=True)
class Part:
    source: str
    label: str
    seen_at: datetime | None
    alive: bool


def matches_a_day() -> list[Day]:
    days = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(DAYS))]
    since = timezone.make_aware(datetime.combine(days[0], time()))
    started = Match.objects.filter(started_at__gte=since).annotate(day=TruncDate("started_at"))
    counts = counting.grouped_roughly(f"matches.{since.timestamp()}", started, by="day")
    most = max(counts.values(), default=1)
    return [Day(day, n := counts.get(day, 0), -(-100 * n // most)) for day in days]


def parts() -> list[Part]:
    labels = {
        heartbeat.WEB: _("Web server"),
        "sweep": _("Sweep"),
        "bots": _("Bots’ worker"),
        "mail": _("Mail worker"),
        "solver": _("Solver’s worker"),
    }
    patience = {heartbeat.WEB: WEB_PATIENCE} | dict.fromkeys(
        settings.CELERY_TASK_QUEUES, WORKER_PATIENCE
    )
    seen, now = dict(Heartbeat.objects.values_list("source", "at")), timezone.now()
    return [
        Part(name, labels.get(name, name), at := seen.get(name), bool(at and now - at <= limit))
        for name, limit in patience.items()
    ]
