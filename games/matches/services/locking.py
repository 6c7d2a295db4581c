"""The two ends of every change: taking the match's lock, and storing it with all that follows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import (
    bots,
    endings,
    notifications,
    outages,
    signals,
    stalls,
    storage,
    time_warnings,
)
from games.matches.changes import Change
from games.matches.clocks import MAX_REFUND
from games.matches.conditional import replies
from games.matches.models import Match, Seat
from okiya_site.common import availability, transactions
from okiya_site.common.after_commit import broadcast
from okiya_site.common.refusals import NotYours, TooLate


def after_change(match: Match, change: Change) -> Match:
    """Store a locked match, and set off what follows. A change that does not end here is lost.

    Notices commit with the match. Broadcasts and tasks wait for the commit, and may then fail
    without harm, because pings and sweeps find whatever they would have told of.
    """
    before = match.stored_columns[0]
    storage.save(match)
    broadcast(group(match.pk), {"type": "match_changed", "revision": match.revision})
    if change is Change.DEADLINE_MOVED:
        on_deadline_moved(match)
    elif change is Change.SAME_TURN:
        on_same_turn(match)
    elif change is Change.SAME_PLAYER:
        notifications.turn_over(match)
    elif change is Change.NEW_TURN:
        on_new_turn(match)
    elif change is Change.FINISHED:
        on_finished(match)
    elif change is Change.ANNULLED:
        on_annulled(match)
    if before["warned"] and change is not Change.DETAIL:
        time_warnings.revise(before["waiting_for_id"])
    if not (match.terms.is_live and match.is_playing):
        notifications.refresh_lists(match)
    return match


def on_deadline_moved(match: Match) -> None:
    notifications.deadline_moved(match)


def on_same_turn(match: Match) -> None:
    if match.is_bots_turn:
        bots.ask(match)


def on_new_turn(match: Match) -> None:
    if match.is_bots_turn:
        bots.ask(match)
    notifications.new_turn(match)


def on_finished(match: Match) -> None:
    replies.drop_lines(match)
    notifications.match_over(match)
    signals.match_finished.send(Match, match=match)


def on_annulled(match: Match) -> None:
    signals.match_annulled.send(Match, match=match)


def group(match_id: int) -> str:
    """Name the channel group that hears of each new revision of a match."""
    return f"match.{match_id}"


@contextmanager
def locked(
    match_id: int,
    *,
    in_web_process: bool = True,
    lags: Mapping[int | None, timedelta] | None = None,
) -> Iterator[tuple[Match, datetime]]:
    """Open a transaction, and give the block a running match under its row lock, and the time.

    A deadline that has passed is dealt with first. If that ends the match, the block never runs,
    and the ending is committed before `TooLate` is raised. `lags` has the measured lag of a player
    who is moving, by their id.
    """
    with _transaction(match_id, in_web_process) as (match, now, served):
        _end_stall(match, served, now)
        # A worker may be running while the site is not, so it judges by the last heartbeat.
        judged_at = now if in_web_process else served.site
        _time_out_if_overdue(match, now, judged_at, (lags or {}).get(match.waiting_for_id))
        if match.is_playing:
            yield match, now
            return
    raise TooLate(_("This match is over."))


def own_seat(match: Match, player_id: int | None) -> Seat:
    seat = match.seat_of(player_id)
    if not seat or seat.left_by or not seat.player.is_active:
        raise NotYours(_("You are not playing in this match."))
    return seat


@transactions.brief()
def flag(match_id: int) -> None:
    """Deal with a deadline that passed while the site was up. The sweep calls this.

    A match whose row is locked is skipped, since whoever holds it will do the same.
    """
    if Match.objects.filter(pk=match_id).select_for_update(skip_locked=True).exists():
        with _transaction(match_id, in_web_process=False) as (match, now, served):
            _end_stall(match, served, now)
            _time_out_if_overdue(match, now, judged_at=served.site)


def _time_out_if_overdue(
    match: Match, now: datetime, judged_at: datetime | None, lag: timedelta | None = None
) -> None:
    """Unless their lag is known, the mover gets the largest refund: a move may be on its way."""
    allowed = MAX_REFUND if lag is None else lag
    if match.mover and judged_at and match.clock.is_overdue(judged_at, allowed):
        after_change(match, endings.time_out(match, match.mover, now))


@contextmanager
def _transaction(
    match_id: int, in_web_process: bool
) -> Iterator[tuple[Match, datetime, outages.Served]]:
    """The heartbeat is read under the lock, because the wait for that may have been an outage."""
    if in_web_process:
        availability.check()
    try:
        for may_catch_up in in_web_process, False:
            with stalls.noticed(match_id), transactions.brief():
                match = storage.lock(match_id)
                now, served = timezone.now(), outages.served()
                if not (may_catch_up and outages.is_out_of_step(served.site, now)):
                    yield match, now, served
                    return
            outages.beat()  # with the match released, since its lock comes after the heartbeat's
    except availability.DATABASE_FAILURES as error:
        if in_web_process and not transactions.met_a_lock(error):
            availability.pause(refusing=True)
        raise


def _end_stall(match: Match, served: outages.Served, now: datetime) -> None:
    """Give back any time for which somebody else's lock has kept this match out of reach."""
    if not (since := served.stalled.get(match.pk)):
        return
    stalls.forget(match.pk)
    if match.is_playing:
        match.clock = match.clock.after_outage(since, now)
        after_change(match, Change.DEADLINE_MOVED)
