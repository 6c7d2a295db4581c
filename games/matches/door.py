"""One door: every change to a running match is one transaction, opened here."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from celery import signature
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import news
from games.matches import endings, heartbeat
from games.matches.models import Match, Seat
from games.matches.refusals import TooLate
from relay.after_commit import broadcast, enqueue


def group(match_id: int) -> str:
    return f"match.{match_id}"


@contextmanager
def changing(match_id: int, *, in_web_process: bool = True) -> Iterator[tuple[Match, datetime]]:
    """Lock the match for the block to change in memory, then store and announce it.

    A refusal from the block changes nothing. If the deadline has passed the block never runs:
    the match ends on time, and that is committed before the caller is refused.
    """
    if in_web_process:
        heartbeat.catch_up()
    with transaction.atomic():
        match = Match.objects.select_for_update().get(pk=match_id)
        now = timezone.now()
        if match.is_playing:
            with _stored(match):
                if not _time_out(match, now):
                    yield match, now
                    return
    raise TooLate(_("This match is over."))


@transaction.atomic
def flag(match_id: int, *, served_until: datetime) -> None:
    """End the match if its deadline passed while the site was up."""
    overdue = Match.objects.filter(pk=match_id, deadline__lte=served_until)
    if match := overdue.select_for_update(skip_locked=True).first():
        with _stored(match):
            _time_out(match, timezone.now())


def ask_bot(match: Match) -> None:
    # By name, because the task comes back in through this door.
    enqueue(signature("games.matches.tasks.play_bot_turn", (match.pk, match.version)))


def _time_out(match: Match, now: datetime) -> bool:
    if not (match.mover and match.deadline and match.deadline <= now):
        return False
    endings.time_out(match, match.mover, now)
    return True


@contextmanager
def _stored(match: Match) -> Iterator[None]:
    rows: list[Match | Seat] = [match, *match.seats]
    before = [_columns(row) for row in rows]
    version, waiting_for = match.version, match.waiting_for_id
    yield
    match.revision += 1
    for row, old in zip(rows, before, strict=True):
        row.save(update_fields=[name for name, new in _columns(row).items() if new != old[name]])

    broadcast(group(match.pk), {"type": "match_changed", "revision": match.revision})
    if match.bot_due_at and match.version != version:
        ask_bot(match)
    if not match.is_playing or (match.clock_days and match.waiting_for_id != waiting_for):
        for seat in match.people:
            news.nudge(seat.player_id)


def _columns(row: Match | Seat) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
