"""Properties of the clock as a value, over random matches. No database is involved."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.timezones import Night
from games.matches import clocks
from games.matches.clocks import NO_TIME, Clock, Phase, SeatClock
from games.matches.models import Match, Seat
from games.matches.terms import TimeControl

START = datetime(2030, 3, 29, 12, tzinfo=UTC)  # two days before Europe's clocks go forward
quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def durations(most):
    return st.timedeltas(NO_TIME, most)


live = st.builds(TimeControl, st.integers(10, 10_800), st.integers(0, 180))
slow = st.builds(TimeControl, days=st.integers(1, 14))
seat_counts = st.integers(2, 4)
lags = durations(timedelta(seconds=3))
shares = st.floats(0, 0.99)  # of the time that is left


def new(control, seats=2, **fields):
    return Clock(control, (SeatClock(),) * seats, **fields).new_game()


def running(control, seats=2):
    """Everyone has made their free first move, and seat 0 is to move at START."""
    clock = new(control, seats)
    for seat in range(seats):
        clock = clock.start_turn(seat, START).press(START)
    return clock.start_turn(0, START)


@quick
@given(live, seat_counts, st.lists(st.tuples(shares, lags), max_size=30))
def test_time_adds_up_and_lag_wins_back_only_its_allowance(control, seats, moves):
    clock, now = running(control, seats), START
    without_refunds = [timedelta(seconds=control.seconds)] * seats
    for number, (share, lag) in enumerate(moves):
        mover, before = clock.to_move, clock
        thought = clock.time_left(mover, now) * share
        now += thought
        assert not clock.is_overdue(now, NO_TIME) or not clock.time_left(mover, now)
        clock = clock.press(now, lag).start_turn((mover + 1) % seats, now)

        without_refunds[mover] += timedelta(seconds=control.increment) - thought
        gained = clock.time_left(mover, now) - without_refunds[mover]
        most = clocks.LAG_ALLOWANCE + (number // seats) * clocks.LAG_ALLOWANCE_A_MOVE
        assert NO_TIME <= gained <= most
        earned = clock.seats[mover].time_left - before.seats[mover].time_left
        assert earned <= timedelta(seconds=control.increment)
        assert all(clock.seats[n] == before.seats[n] for n in range(seats) if n != mover)


@quick
@given(live | slow, durations(timedelta(days=20)), durations(timedelta(days=1)))
def test_only_the_movers_time_runs_and_it_is_up_when_it_shows_nothing(control, first, more):
    clock = running(control)
    full = clock.time_left(0, START)
    for passed in first, first + more:
        assert clock.time_left(0, START + passed) == max(NO_TIME, full - passed)
        assert clock.time_left(1, START + passed) == clock.time_left(1, START)
        assert clock.is_overdue(START + passed, NO_TIME) == (passed >= full)


@quick
@given(live, lags)
def test_no_lag_puts_off_the_flag_by_more_than_the_largest_refund(control, lag):
    clock = running(control)
    flag = clock.deadline + min(lag, clocks.MAX_REFUND)
    assert clock.is_overdue(flag, lag)
    assert not clock.is_overdue(flag - timedelta.resolution, lag)


@quick
@given(live, st.booleans(), durations(timedelta(minutes=1)), lags)
def test_a_first_move_or_a_wait_costs_and_earns_nothing(control, awaits_players, thought, lag):
    clock = new(control, awaits_players=awaits_players).start_turn(0, START)
    assert clock.phase is (Phase.WAITING_FOR_PLAYERS if awaits_players else Phase.FIRST_MOVE)
    assert clock.deadline >= START + clocks.FIRST_MOVE
    pressed = clock.press(START + thought, lag)
    assert pressed.seats[0] == replace(clock.seats[0], has_moved=True)


@quick
@given(live | slow, durations(timedelta(days=400)))
def test_a_bot_never_runs_out_of_time(control, thought):
    clock = running(control).start_bot_turn(1, START)
    assert clock.phase is Phase.BOT_TO_MOVE
    assert not clock.is_overdue(START + thought, NO_TIME)
    assert clock.press(START + thought).seats == clock.seats


@quick
@given(slow, st.lists(st.tuples(shares, durations(timedelta(days=30)), lags), max_size=8))
def test_pauses_cost_nothing_and_extensions_count_during_them(control, spells):
    clock, now, left = running(control), START, timedelta(days=control.days)
    for share, away, extra in spells:
        now, left = now + left * share, left - left * share + extra
        clock = clock.pause(now).give_time(extra)
        now += away
        assert (clock.phase, clock.time_left(0, now)) == (Phase.PAUSED, left)
        assert clock.pause(now) == clock
        clock = clock.resume(now)
        assert (clock.phase, clock.deadline) == (Phase.RUNNING, now + left)
        assert clock.resume(now + away) == clock


@quick
@given(live | slow, shares, durations(timedelta(days=30)), st.booleans())
def test_an_outage_leaves_the_time_that_was_left(control, share, length, was_gone):
    clock = running(control).mover_seen(START)
    clock = clock.mover_gone() if was_gone else clock
    since = START + clock.time_left(0, START) * share
    after = clock.after_outage(since, since + length)
    assert after.time_left(0, since + length) == clock.time_left(0, since)
    assert (after.missed_at, after.claim_at) == (since + length + clocks.SILENCE, None)


@quick
@given(live, durations(clocks.BETWEEN_GAMES))
def test_the_delay_between_games_is_free_even_after_a_quick_move(control, thought):
    clock = running(control).start_turn(0, START, delay=clocks.BETWEEN_GAMES)
    full, now = timedelta(seconds=control.seconds), START + thought
    assert clock.time_left(0, now) == clock.charge(now).seats[0].time_left == full
    assert clock.press(now).start_turn(1, now).deadline == START + clocks.BETWEEN_GAMES + full


@quick
@given(slow, st.sampled_from(["Europe/Paris", "Asia/Tokyo", "America/Los_Angeles"]))
def test_there_is_one_warning_by_day_with_a_fifth_of_the_time_left(control, name):
    zone = ZoneInfo(name)
    clock = running(control).schedule_warning(Night(zone), START)
    assert clock.deadline - clock.warn_at >= timedelta(days=control.days) / 5
    assert 8 <= clock.warn_at.astimezone(zone).hour < 22
    assert replace(clock, warned=True).schedule_warning(Night(zone), START).warn_at is None
    assert clock.pause(START).schedule_warning(Night(zone), START).warn_at is None


@quick
@given(live | slow, shares)
def test_a_stopped_clock_keeps_its_times_and_waits_for_nothing(control, share):
    clock = running(control).mover_seen(START).left_unconfirmed(START)
    now = START + clock.time_left(0, START) * share
    stopped = clock.stop(now)
    assert (stopped.phase, stopped) == (Phase.IDLE, Clock(control, stopped.seats))
    if control.is_live:
        assert stopped.time_left(0, now + timedelta(days=1)) == clock.time_left(0, now)


def test_a_match_gives_back_the_clock_that_it_was_given():
    match = Match(game="okiya", options={}, clock_days=3, rated=False)
    match.seats = [Seat(number=0), Seat(number=1)]
    turn = (
        running(TimeControl(days=3))
        .schedule_warning(Night(ZoneInfo("UTC")), START)
        .left_unconfirmed(START)
    )
    for clock in turn, turn.pause(START), turn.start_bot_turn(1, START), turn.stop(START):
        match.clock = clock
        assert match.clock == clock
