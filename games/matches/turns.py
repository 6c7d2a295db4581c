"""Whose turn it is, and what it costs on the clock. These change a match in memory only."""

from datetime import datetime, timedelta

from accounts import timezones
from games.matches import vacations
from games.matches.models import Match, Seat

WAIT_FOR_PLAYERS = timedelta(minutes=5)
FIRST_MOVE = timedelta(seconds=60)
FIRST_MOVE_AGAINST_BOTS = timedelta(minutes=10)  # nobody is kept waiting
BETWEEN_GAMES = timedelta(seconds=4)  # to look at the finished board
BOT_PATIENCE = timedelta(seconds=5)  # then the sweep takes its task for lost
SILENCE = timedelta(seconds=12)  # two pings and some slack, after which the mover counts as gone
LEFT_UNCONFIRMED = timedelta(minutes=15)  # since the last click, and then a reminder is sent

# Lag is measured with the page's help, so a cheat can gain at most this much.
MAX_REFUND = timedelta(milliseconds=500)
LAG_ALLOWANCE = timedelta(seconds=2)
LAG_ALLOWANCE_A_MOVE = timedelta(milliseconds=100)


def wind_clocks(match: Match) -> None:
    for seat in match.seats:
        seat.time_left, seat.lag_allowance = timedelta(seconds=match.clock_seconds), LAG_ALLOWANCE


def begin(
    match: Match,
    seat: Seat,
    now: datetime,
    pause: timedelta = timedelta(),
    *,
    by_stand_in: bool = False,
) -> None:
    # A quick reply during the pause between games does not cut it short.
    starts = max(now + pause, match.clock_started_at or now)
    _clear(match)
    match.to_move, match.clock_started_at = seat.number, starts
    match.waiting_for = None if by_stand_in or seat.left_by else seat.player
    if not match.waiting_for or seat.player.is_bot:
        match.bot_due_at = now + BOT_PATIENCE  # no clock: a slow worker must not hand out points
    else:
        match.deadline = starts + _allowance(match, seat)
        expect(match, starts)
        adjust(match, now)


def wait_at_least(match: Match, until: datetime) -> None:
    """A bot's turn has no deadline, and the wait begins afresh after it."""
    if match.deadline:
        match.deadline = max(match.deadline, until)


def start_clocks(match: Match, now: datetime) -> None:
    match.awaits_players = False
    if match.mover and not match.bot_due_at:
        begin(match, match.mover, now)


def expect(match: Match, since: datetime) -> None:
    """The mover was here at this moment. Only their own turn counts against them."""
    keeps_waiting = match.terms.is_live and match.under_way and len(match.stayers) > 1
    match.missed_at, match.claim_at = since + SILENCE if keeps_waiting else None, None


def carry_on(match: Match, now: datetime) -> None:
    """The mover has made a move that does not end their turn."""
    expect(match, now)
    if not match.terms.is_live:
        match.unconfirmed, match.remind_at = True, now + LEFT_UNCONFIRMED


def absence_allowed(match: Match) -> timedelta:
    return timedelta(seconds=min(max(30, match.clock_seconds // 10), 180))


def adjust(match: Match, now: datetime) -> None:
    """Stop or restart a correspondence clock, as is due, and book its warning."""
    seat = match.mover
    if match.terms.is_live or not seat or match.bot_due_at:
        return
    match.stopped = vacations.stops_clock_of(seat.player_id)
    if match.stopped and match.deadline:
        seat.time_left, match.deadline = match.deadline - now, None
    elif not match.stopped and not match.deadline:
        match.clock_started_at, match.deadline = now, now + seat.time_left
    match.warn_at = None
    if match.deadline and not match.warned:
        a_fifth_left = match.deadline - timedelta(days=match.clock_days) / 5
        match.warn_at = timezones.before_night(a_fifth_left, seat.player.zone)


def refund(match: Match, lag: timedelta) -> timedelta:
    """What the mover gets back for this much lag."""
    seat = match.mover
    if not (seat and _is_timed(seat)):
        return timedelta()
    return min(lag, MAX_REFUND, seat.lag_allowance)


def charge(
    match: Match, now: datetime, *, lag: timedelta = timedelta(), with_increment: bool = False
) -> None:
    """Stop the running clock. First moves are free."""
    seat = match.mover
    if seat and _is_timed(seat) and match.deadline:
        back = refund(match, lag)
        seat.lag_allowance = min(LAG_ALLOWANCE, seat.lag_allowance - back + LAG_ALLOWANCE_A_MOVE)
        seat.time_left = max(timedelta(), min(seat.time_left, match.deadline - now + back))
        if with_increment:
            seat.time_left += timedelta(seconds=match.clock_increment)


def stop(match: Match, now: datetime) -> None:
    charge(match, now)
    _clear(match)
    match.awaits_players = False


def _is_timed(seat: Seat) -> bool:
    return seat.has_moved and seat.match.terms.is_live and not seat.match.awaits_players


def _clear(match: Match) -> None:
    match.to_move = match.waiting_for = match.clock_started_at = match.remind_at = None
    match.deadline = match.bot_due_at = match.warn_at = match.missed_at = match.claim_at = None
    match.stopped = match.warned = match.unconfirmed = False
    match.handed_over = True


def _allowance(match: Match, seat: Seat) -> timedelta:
    if match.clock_days:
        return timedelta(days=match.clock_days)
    if match.awaits_players:
        return WAIT_FOR_PLAYERS
    if seat.has_moved:
        return seat.time_left
    if len(match.people) == 1:
        return FIRST_MOVE_AGAINST_BOTS
    return max(FIRST_MOVE, absence_allowed(match))
