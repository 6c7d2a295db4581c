"""A match's clock, as one immutable value.

Everything here is arithmetic on that value: nothing reads the time or the database. `Match.clock`
makes the value from a match's columns, and assigning to it writes them back.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from accounts.timezones import Night
from games.matches.terms import TimeControl

NO_TIME = timedelta()
WAIT_FOR_PLAYERS = timedelta(minutes=5)
WAIT_IF_COMPULSORY = timedelta(minutes=1)  # its players were there a moment ago, and others wait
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


class Phase(StrEnum):
    """What a clock is doing. Only a running one uses up a player's time."""

    WAITING_FOR_PLAYERS = "waiting_for_players"  # live; the deadline is the end of the wait
    FIRST_MOVE = "first_move"  # live; the move is free, but the deadline aborts the match
    RUNNING = "running"
    PAUSED = "paused"  # by correspondence, for a vacation or by the admins; there is no deadline
    BOT_TO_MOVE = "bot_to_move"  # no deadline either, or a slow worker would hand out points
    IDLE = "idle"  # nobody is to move, as when the match is over


@dataclass(frozen=True)
class SeatClock:
    time_left: timedelta = NO_TIME  # when this seat's clock last stood still
    lag_allowance: timedelta = NO_TIME
    has_moved: bool = False
    night: Night | None = None  # on a clock of hours, which does not count it

    def time_between(self, start: datetime, end: datetime) -> timedelta:
        """Return how much this seat's clock would run down. It is negative if `end` comes first."""
        return self.night.waking_time(start, end) if self.night else end - start

    def after_running(self, start: datetime, amount: timedelta) -> datetime:
        """Return the moment at which this seat's clock would have run down by that much."""
        return self.night.add_waking_time(start, amount) if self.night else start + amount


@dataclass(frozen=True)
class Clock:
    """Each field after `seats` is stored in the column of `Match` that has its name."""

    control: TimeControl
    seats: tuple[SeatClock, ...]
    awaits_players: bool = False

    # The rest belongs to the present turn, and is cleared when that ends.
    to_move: int | None = None
    clock_started_at: datetime | None = None  # ahead of now between games
    deadline: datetime | None = None
    bot_due_at: datetime | None = None  # when to ask the bot again
    # Live: when a silent mover counts as gone, and once they do, when the win can be claimed.
    missed_at: datetime | None = None
    claim_at: datetime | None = None
    # By correspondence.
    stopped: bool = False
    warn_at: datetime | None = None
    warned: bool = False
    unconfirmed: bool = False  # the turn has had a move, and its player may think that it is over
    remind_at: datetime | None = None

    @property
    def phase(self) -> Phase:
        if self.to_move is None:
            return Phase.IDLE
        if self.bot_due_at:
            return Phase.BOT_TO_MOVE
        if self.stopped:
            return Phase.PAUSED
        if self.awaits_players:
            return Phase.WAITING_FOR_PLAYERS
        if self.control.is_live and not self._mover.has_moved:
            return Phase.FIRST_MOVE
        return Phase.RUNNING

    def time_left(self, seat: int, now: datetime) -> timedelta:
        """Return what this seat's clock shows, which is never less than nothing."""
        if seat != self.to_move or self.phase is not Phase.RUNNING:
            return self.seats[seat].time_left
        assert self.deadline
        since = max(now, self.clock_started_at or now)
        return max(NO_TIME, self._mover.time_between(since, self.deadline))

    def refund(self, lag: timedelta) -> timedelta:
        """Return how much of this lag the mover would get back."""
        if not self._charges_mover:
            return NO_TIME
        return min(lag, MAX_REFUND, self._mover.lag_allowance)

    def is_overdue(self, now: datetime, lag: timedelta) -> bool:
        return bool(self.deadline and self.deadline + self.refund(lag) <= now)

    @property
    def absence_allowed(self) -> timedelta:
        """How long the mover of a live match may be gone before the others can claim it."""
        return timedelta(seconds=min(max(30, self.control.seconds // 10), 180))

    @property
    def warning_lead(self) -> timedelta:
        """How much is left on a correspondence clock when its player is warned."""
        return self.control.turn_length / (4 if self.control.hours else 5)

    @property
    def restarted_with_little_left(self) -> bool:
        if not (self.clock_started_at and self.deadline):
            return False
        return self._mover.time_between(self.clock_started_at, self.deadline) <= self.warning_lead

    # Games and turns

    def new_game(self) -> Self:
        """Give every seat its full time, as each game of a match does."""
        full = timedelta(seconds=self.control.seconds)
        seats = (SeatClock(full, LAG_ALLOWANCE, seat.has_moved, seat.night) for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def charge(self, now: datetime, lag: timedelta = NO_TIME) -> Self:
        """Take the time that the mover has used from their seat. A new turn must follow."""
        if not (self._charges_mover and self.deadline):
            return self
        mover, refund = self._mover, self.refund(lag)
        return self._with_mover(
            max(NO_TIME, min(mover.time_left, self.deadline - now + refund)),
            min(LAG_ALLOWANCE, mover.lag_allowance - refund + LAG_ALLOWANCE_A_MOVE),
            mover.has_moved,
        )

    def press(self, now: datetime, lag: timedelta = NO_TIME, *, increment: bool = True) -> Self:
        """Charge the mover for a move that hands over. A first move costs and earns nothing."""
        mover = self.charge(now, lag)._mover
        earned = timedelta(seconds=self.control.increment)
        if not (increment and self._charges_mover):
            earned = NO_TIME
        return self._with_mover(mover.time_left + earned, mover.lag_allowance, has_moved=True)

    def start_turn(
        self,
        seat: int,
        now: datetime,
        *,
        delay: timedelta = NO_TIME,
        against_bots: bool = False,
        compulsory: bool = False,
    ) -> Self:
        """Start a person's turn, after the delay."""
        starts = self._next_start(now, delay)
        if not self.control.is_live:
            allowed = self.control.turn_length
        elif self.awaits_players:
            allowed = WAIT_IF_COMPULSORY if compulsory else WAIT_FOR_PLAYERS
        elif self.seats[seat].has_moved:
            allowed = self.seats[seat].time_left
        elif against_bots:
            allowed = FIRST_MOVE_AGAINST_BOTS
        else:
            allowed = max(FIRST_MOVE, self.absence_allowed)
        deadline = self.seats[seat].after_running(starts, allowed)
        return self._new_turn(seat, starts, deadline=deadline)

    def start_bot_turn(self, seat: int, now: datetime, *, delay: timedelta = NO_TIME) -> Self:
        return self._new_turn(seat, self._next_start(now, delay), bot_due_at=now + BOT_PATIENCE)

    def stop(self, now: datetime) -> Self:
        """Charge the mover, and stop for good."""
        return type(self)(self.control, self.charge(now).seats)

    # Moving the deadline

    def pause(self, now: datetime) -> Self:
        """Stop a correspondence clock. The time that was left waits in the mover's seat."""
        if not self.deadline:
            return self
        paused = self._with_time(self._mover.time_between(now, self.deadline))
        return replace(paused, stopped=True, deadline=None, warn_at=None)

    def resume(self, now: datetime) -> Self:
        if self.phase is not Phase.PAUSED:
            return self
        deadline = self._mover.after_running(now, self._mover.time_left)
        warned = self.warned and self._mover.time_left <= self.warning_lead  # else it came early
        return replace(self, stopped=False, clock_started_at=now, deadline=deadline, warned=warned)

    def give_time(self, extra: timedelta) -> Self:
        """Lengthen a correspondence turn, paused or not. Its player can be warned once more."""
        if self.deadline:
            deadline = self._mover.after_running(self.deadline, extra)
            return replace(self, deadline=deadline, warned=False)
        return replace(self._with_time(self._mover.time_left + extra), warned=False)

    def wait_until(self, earliest: datetime) -> Self:
        """Wait for absent players at least that long. After a bot's turn the wait starts afresh."""
        return replace(self, deadline=max(self.deadline, earliest)) if self.deadline else self

    def after_outage(self, since: datetime, now: datetime) -> Self:
        """Give back the time in which no move could be taken, and count absence afresh.

        `outages.py` does the same for all matches at once.
        """
        clock = self
        if self.deadline and self.clock_started_at:
            # Only a clock that had started lost time. It is negative if the system clock went back.
            since = max(since, min(self.clock_started_at, now))
            left = self._mover.time_between(since, self.deadline)
            deadline = self._mover.after_running(now, left)
            started_at = self.clock_started_at + (now - since)
            clock = replace(self, deadline=deadline, clock_started_at=started_at)
        return clock.mover_seen(now) if self.missed_at or self.claim_at else clock

    # Absence, warnings and reminders

    def mover_seen(self, at: datetime) -> Self:
        return replace(self, missed_at=at + SILENCE, claim_at=None)

    def mover_gone(self) -> Self:
        """Start the countdown to a claim, from when the mover was last seen."""
        assert self.missed_at
        last_seen = self.missed_at - SILENCE
        return replace(self, missed_at=None, claim_at=last_seen + self.absence_allowed)

    def ignore_absence(self) -> Self:
        return replace(self, missed_at=None, claim_at=None)

    def schedule_warning(self, night: Night, now: datetime) -> Self:
        """A correspondence player is warned once, and outside the `night` that they now keep."""
        if not self.deadline or self.warned:
            return replace(self, warn_at=None)
        warn_at = night.before(self._mover.after_running(self.deadline, -self.warning_lead))
        # A clock of hours may start again in the night with less than that left.
        if self._mover.night and warn_at < now < night.after(now) < self.deadline:
            warn_at = night.after(now)
        return replace(self, warn_at=warn_at)

    def warn_again(self) -> Self:
        return replace(self, warned=False)

    def left_unconfirmed(self, now: datetime) -> Self:
        return replace(self.remind_later(now), unconfirmed=True)

    def remind_later(self, now: datetime) -> Self:
        return replace(self, remind_at=now + LEFT_UNCONFIRMED)

    def reminder_sent(self) -> Self:
        return replace(self, remind_at=None)

    @property
    def _mover(self) -> SeatClock:
        assert self.to_move is not None
        return self.seats[self.to_move]

    @property
    def _charges_mover(self) -> bool:
        return self.control.is_live and self.phase is Phase.RUNNING

    def _with_mover(self, time_left: timedelta, lag_allowance: timedelta, has_moved: bool) -> Self:
        mover = SeatClock(time_left, lag_allowance, has_moved, self._mover.night)
        seats = (mover if n == self.to_move else seat for n, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def _with_time(self, time_left: timedelta) -> Self:
        return self._with_mover(time_left, self._mover.lag_allowance, self._mover.has_moved)

    def _next_start(self, now: datetime, delay: timedelta) -> datetime:
        """A quick reply during the delay between games does not cut that delay short."""
        return max(now + delay, self.clock_started_at or now)

    def _new_turn(
        self,
        seat: int,
        starts: datetime,
        deadline: datetime | None = None,
        bot_due_at: datetime | None = None,
    ) -> Self:
        return type(self)(
            self.control, self.seats, self.awaits_players, seat, starts, deadline, bot_due_at
        )
