"""Clocks of hours as values, against a model that walks through each minute by the wall clock."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.timezones import Night
from games.matches.clocks import Clock, SeatClock
from games.matches.terms import HOURS, TimeControl

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)

# Days of 2030 on which a zone's clocks change, if they ever do.
CHANGES = [
    ("Europe/Paris", 3, 31),
    ("Europe/Paris", 10, 27),
    ("America/St_Johns", 3, 10),  # half an hour off
    ("America/St_Johns", 11, 3),
    ("Australia/Lord_Howe", 4, 7),  # they change by half an hour
    ("Australia/Lord_Howe", 10, 6),
    ("America/Santiago", 4, 7),  # at midnight
    ("America/Santiago", 9, 8),
    ("Asia/Kathmandu", 6, 1),
    ("Pacific/Kiritimati", 6, 1),
]


def minutes(most):
    return st.integers(0, most).map(lambda n: n * MINUTE)


@st.composite
def scenes(draw):
    """A night, which often starts or ends as the clocks change, and a moment not long before."""
    name, month, day = draw(st.sampled_from(CHANGES))
    night = Night(
        ZoneInfo(name), draw(st.sampled_from([0, 1, 2, 3, 14, 16, 17]) | st.integers(0, 23))
    )
    noon = datetime(2030, month, day, 12, tzinfo=night.zone).astimezone(UTC)
    return night, noon - draw(minutes(40 * 60))


def is_asleep(night, moment):
    return (moment.astimezone(night.zone).hour - night.starts) % 24 < 10


def counted(night, start, end):
    each = (start + n * MINUTE for n in range((end - start) // MINUTE))
    return sum(not is_asleep(night, moment) for moment in each) * MINUTE


def turn(night, hours, now):
    return Clock(TimeControl(hours=hours), (SeatClock(night=night),)).new_game().start_turn(0, now)


@quick
@given(scenes(), minutes(30 * 60))
def test_waking_time_is_what_the_model_counts_forwards_and_backwards(scene, length):
    night, start = scene
    end = start + length
    waking = counted(night, start, end)
    assert night.covers(end) == is_asleep(night, end)
    assert night.waking_time(start, end) == waking == -night.waking_time(end, start)
    assert counted(night, start, night.add_waking_time(start, waking)) == waking
    assert counted(night, night.add_waking_time(end, -waking), end) == waking


@quick
@given(scenes(), st.sampled_from(HOURS))
def test_a_turn_ends_with_its_last_waking_minute_and_is_warned_of_by_day(scene, hours):
    night, now = scene
    clock = turn(night, hours, now).schedule_warning(night, now)
    assert counted(night, now, clock.deadline) == clock.time_left(0, now) == hours * HOUR
    assert not is_asleep(night, clock.deadline - MINUTE)
    assert not is_asleep(night, clock.warn_at)
    assert counted(night, clock.warn_at, clock.deadline) == hours * HOUR / 4


@quick
@given(
    scenes(),
    st.sampled_from(HOURS),
    st.lists(
        st.tuples(st.sampled_from(["run", "pause", "outage", "extend"]), minutes(900)), max_size=6
    ),
)
def test_pauses_outages_and_extensions_add_up_to_the_minute(scene, hours, events):
    night, now = scene
    clock, left = turn(night, hours, now), hours * HOUR
    for event, length in events:
        later = now if event == "extend" else now + length
        if event == "run":
            left -= counted(night, now, later)
        elif event == "pause":
            clock = clock.pause(now).resume(later)
        elif event == "outage":
            clock = clock.after_outage(now, later)
        else:
            clock, left = clock.give_time(length), left + length
        now = later
        assert clock.is_overdue(now, timedelta()) == (left <= timedelta())
        if left <= timedelta():
            return
        assert clock.time_left(0, now) == counted(night, now, clock.deadline) == left


@pytest.mark.parametrize(
    ("starts", "day", "falls", "ends"),
    [
        (22, "03-30", "03-30 21:00", "03-31 06:00"),  # nine hours, as everyone's is
        (22, "10-26", "10-26 20:00", "10-27 07:00"),
        (2, "03-30", "03-31 01:00", "03-31 10:00"),  # there is no 02:00
        (2, "10-26", "10-27 00:00", "10-27 11:00"),  # there are two
    ],
)
def test_a_night_in_paris_keeps_to_the_wall_clock(starts, day, falls, ends):
    def utc(text):
        return datetime.fromisoformat(f"2030-{text}Z")

    night = Night(ZoneInfo("Europe/Paris"), starts)
    assert night.next_from(utc(f"{day} 15:00")) == (utc(falls), utc(ends))


@pytest.mark.parametrize("name", ["Pacific/Chatham", "Antarctica/Troll"])
def test_where_the_clocks_change_oddly_a_turn_still_has_all_of_its_time(name):
    """Chatham's change at 02:45, and Troll's by two hours."""
    for starts in range(24):
        night = Night(ZoneInfo(name), starts)
        for month, day in (3, 30), (4, 6), (9, 28), (10, 26):
            now = datetime(2030, month, day, 10, tzinfo=UTC)
            assert turn(night, 12, now).time_left(0, now) == 12 * HOUR
