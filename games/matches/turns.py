"""Whose turn it is, and what it costs on the clock. These change a match in memory only."""

from datetime import datetime, timedelta

from games.matches.models import Match, Seat

FIRST_MOVE = timedelta(seconds=60)
FIRST_MOVE_AGAINST_BOTS = timedelta(minutes=10)  # nobody is kept waiting
BETWEEN_GAMES = timedelta(seconds=4)  # to look at the finished board
BOT_PATIENCE = timedelta(seconds=5)  # then the sweep takes its task for lost


def wind_clocks(match: Match) -> None:
    for seat in match.seats:
        seat.time_left = timedelta(seconds=match.clock_seconds)


def begin(match: Match, seat: Seat, now: datetime, pause: timedelta = timedelta()) -> None:
    match.to_move, match.waiting_for = seat.number, seat.player
    # A quick reply during the pause between games does not cut it short.
    match.clock_started_at = max(now + pause, match.clock_started_at or now)
    if seat.player.is_bot:  # no clock: a slow worker must not hand out rating points
        match.deadline, match.bot_due_at = None, now + BOT_PATIENCE
    else:
        match.deadline, match.bot_due_at = match.clock_started_at + _allowance(match, seat), None


def charge(match: Match, now: datetime, *, with_increment: bool = False) -> None:
    """Stop the running clock. First moves are free."""
    seat = match.mover
    if seat and seat.has_moved and match.terms.is_live and match.deadline:
        seat.time_left = max(timedelta(), min(seat.time_left, match.deadline - now))
        if with_increment:
            seat.time_left += timedelta(seconds=match.clock_increment)


def stop(match: Match, now: datetime) -> None:
    charge(match, now)
    match.to_move = match.waiting_for = None
    match.clock_started_at = match.deadline = match.bot_due_at = None


def _allowance(match: Match, seat: Seat) -> timedelta:
    if match.clock_days:
        return timedelta(days=match.clock_days)
    if seat.has_moved:
        return seat.time_left
    return FIRST_MOVE if len(match.people) > 1 else FIRST_MOVE_AGAINST_BOTS
