"""The figures on the admin's front page."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import Count, Q
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Mail, MailTrouble, PushDevice
from games.matches import outages
from games.matches.models import Heartbeat, Match
from okiya_site.common import counting

DAYS = 14
PUSH_FAILURES_SHOWN_FOR = timedelta(days=7)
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


@dataclass(frozen=True)
class Outbox:
    waiting: int
    failing_since: datetime | None  # None if some mail is delayed while other mail gets through
    meaning: str
    words: str


@dataclass(frozen=True)
class PushTrouble:
    service: str
    failing: int
    devices: int
    failed_at: datetime | None
    meaning: str
    words: str


def matches_a_day() -> list[Day]:
    days = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(DAYS))]
    since = timezone.make_aware(datetime.combine(days[0], time()))
    started = Match.objects.filter(started_at__gte=since).annotate(day=TruncDate("started_at"))
    counts = counting.grouped_roughly(f"matches.{since.timestamp()}", started, by="day")
    most = max(counts.values(), default=1)
    return [Day(day, n := counts.get(day, 0), -(-100 * n // most)) for day in days]


def parts() -> list[Part]:
    labels = {
        outages.WEB: _("Web server"),
        "sweep": _("Clocks and deadlines"),
        "bots": _("Bots’ moves"),
        "mail": _("E-mail queue"),
        "solver": _("Reviews, puzzles and strong bots"),
    }
    patience = {outages.WEB: WEB_PATIENCE} | dict.fromkeys(
        settings.CELERY_TASK_QUEUES, WORKER_PATIENCE
    )
    seen, now = dict(Heartbeat.objects.values_list("source", "at")), timezone.now()
    return [
        Part(name, labels.get(name, name), at := seen.get(name), bool(at and now - at <= limit))
        for name, limit in patience.items()
    ]


def troubled_outbox() -> Outbox | None:
    """None while all is well with mail."""
    if not (settings.SENDS_MAIL and (trouble := MailTrouble.objects.first())):
        return None
    if not trouble.failing_since and not Mail.objects.exclude(failure="").exists():
        return None
    meanings: dict[str, str] = {
        Mail.Failure.REFUSED: _("The mail server refused a message because of its content."),
        Mail.Failure.SITE: _(
            "The mail server refuses this site’s login or sender address, or limits its sending. "
            "Check EMAIL_URL, OKIYA_MAIL_FROM and your account with the mail provider."
        ),
        Mail.Failure.LATER: _("A message could not be sent for the time being."),
        Mail.Failure.UNREACHABLE: _(
            "The mail server cannot be reached, or does not let the site send. "
            "Check that it is running, and that EMAIL_URL and OKIYA_MAIL_FROM are right."
        ),
        Mail.Failure.UNCONFIRMED: _("The mail server did not say whether it accepted a message."),
    }
    meaning = meanings[trouble.failure]
    return Outbox(Mail.objects.count(), trouble.failing_since, meaning, trouble.words)


def push_troubles() -> list[PushTrouble]:
    """List each push service that failed at the latest try for any of its devices."""
    meanings: dict[str, str] = {
        PushDevice.Failure.BUSY: _(
            "It has asked the site to send fewer notifications for a while."
        ),
        PushDevice.Failure.UNAVAILABLE: _(
            "It cannot be reached, or is failing. Each notification is tried five times. "
            "Check that this server may connect to it on port 443."
        ),
        PushDevice.Failure.UNAUTHORISED: _(
            "It does not accept this site’s signature. Check the server’s clock, OKIYA_URL and "
            "OKIYA_MAIL_FROM. The devices have been kept."
        ),
        PushDevice.Failure.REFUSED: _(
            "It refused what the site sent, which is a bug in the site. See the server’s log."
        ),
    }
    failing = Q(failed_at__gt=timezone.now() - PUSH_FAILURES_SHOWN_FOR)
    services = PushDevice.objects.values_list("service").order_by("service")
    troubles = []
    for service, failed, devices in services.annotate(
        failed=Count("pk", filter=failing), devices=Count("pk")
    ).filter(failed__gt=0):
        if last := PushDevice.objects.filter(failing, service=service).order_by("failed_at").last():
            name, meaning = service.partition("://")[2], meanings[last.failure]
            troubles.append(PushTrouble(name, failed, devices, last.failed_at, meaning, last.error))
    return troubles
