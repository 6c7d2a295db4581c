"""One door: every change to a match is one transaction, opened here."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from celery import signature
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.notifications import nudges
from games.matches import endings, notifications, outages, stalls, storage, turns
from games.matches.models import Match, Seat
from okiya_site.common import availability, statements, transactions
from okiya_site.common.after_commit import broadcast, enqueue
from okiya_site.common.refusals import TooLate


def group(match_id: int) -> str:
    return f"match.{match_id}"


@contextmanager
def changing(
    match_id: int, in_web_process: bool = True, lags: dict[int | None, timedelta] | None = None
) -> Iterator[tuple[Match, datetime]]:
    """Lock a running match for the block to change in memory, then store and announce it.

    A refusal from the block changes nothing. A deadline that has passed is dealt with first. If
    that ends the match the block never runs, and the ending is committed before the caller is
    refused. `lags` has the measured lag of a player who is moving. Without it the mover is allowed
    the largest refund, since their move may be on its way.
    """
    with _locked(match_id, in_web_process) as (match, now, served):
        if match_id in served.stalled:
            stalls.forget(match_id)
        if match.is_playing:
            lag = (lags or {}).get(match.waiting_for_id, turns.MAX_REFUND)
            # A worker may be running while the site is not.
            judged_at = now if in_web_process else served.site
            with _stored(match):
                if since := served.stalled.get(match_id):
                    stalls.credit(match, since, now)
                if match.mover and _is_overdue(match, judged_at, lag):
                    endings.time_out(match, match.mover, now)
                if match.is_playing:
                    yield match, now
                    return
    raise TooLate(_("This match is over."))


@contextmanager
def amending(match_id: int) -> Iterator[Match]:
    """The same for a match that is over."""
    with transactions.brief():
        match = storage.locked(match_id)
        if match.is_playing:
            raise TooLate(_("This match is not over yet."))
        with _stored(match):
            yield match


@transactions.brief()
def flag(match_id: int) -> None:
    """End the match if its time ran out while it was served. One that is busy can wait."""
    if Match.objects.filter(pk=match_id).select_for_update(skip_locked=True).exists():
        with suppress(TooLate), changing(match_id, in_web_process=False):
            pass


def ask_bot(match: Match) -> None:
    # By name, because the task comes back in through this door.
    enqueue(signature("games.matches.tasks.play_bot_turn", (match.pk, match.version)))


@contextmanager
def _locked(
    match_id: int, in_web_process: bool
) -> Iterator[tuple[Match, datetime, outages.Served]]:
    """The heartbeat is read under the lock, because the wait for that may have been an outage."""
    if in_web_process:
        availability.check()
    try:
        for may_catch_up in in_web_process, False:
            with stalls.noticed(match_id), transactions.brief():
                match = storage.locked(match_id)
                now, served = timezone.now(), outages.served()
                if not (may_catch_up and outages.is_out_of_step(served.site, now)):
                    yield match, now, served
                    return
            outages.beat()  # with the match released, since its lock comes after the heartbeat's
    except availability.DATABASE_FAILURES as error:
        if in_web_process and not transactions.met_a_lock(error):
            availability.pause(refusing=True)
        raise


def _is_overdue(match: Match, at: datetime | None, lag: timedelta) -> bool:
    return bool(match.deadline and at and match.deadline + turns.refund(match, lag) <= at)


@contextmanager
def _stored(match: Match) -> Iterator[None]:
    rows: list[Match | Seat] = [match, *match.seats]
    before = [vars(row).copy() for row in rows]
    version, deadline = match.version, match.deadline
    yield
    match.revision += 1
    for row, old in zip(rows, before, strict=True):
        new, names = vars(row), statements.columns(type(row))
        statements.update(row, [name for name in names if new[name] != old[name]])

    broadcast(group(match.pk), {"type": "match_changed", "revision": match.revision})
    if match.bot_due_at and (match.handed_over or match.version != version):
        ask_bot(match)
    if match.handed_over:
        notifications.turn_passed(match)
    elif match.deadline != deadline:
        notifications.deadline_moved(match)
    if match.clock_days or not match.is_playing:  # as the players' lists show it
        for seat in match.people:
            nudges.nudge(seat.player_id)
