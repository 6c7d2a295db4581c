from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.competitions.pairing import ALL_AT_ONCE, AT_A_TIME, PATIENCE, Waiting, pairs, tables

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def queue(size, **fields):
    return [
        Waiting(n, **{"rank": n + 1, "rating": 1500, "waited": 0} | fields) for n in range(size)
    ]


@st.composite
def crowds(draw, most=8):
    size = draw(st.integers(0, most))
    everyone = st.integers(0, max(size - 1, 0))
    blocks = draw(st.lists(st.sets(everyone, max_size=2), max_size=4))
    return [
        Waiting(
            n,
            rank=draw(st.integers(1, 30)),
            rating=draw(st.integers(1000, 2200)),
            waited=draw(st.integers(0, 2 * PATIENCE)),
            last_opponents=draw(st.sets(everyone, max_size=1)),
            meetings=Counter(draw(st.lists(everyone, max_size=4))),
            shunned={other for block in blocks if n in block for other in block} - {n},
        )
        for n in range(size)
    ]


def is_allowed(one, other):
    has_waited = min(one.waited, other.waited) >= PATIENCE
    just_met = one.player in other.last_opponents or other.player in one.last_opponents
    return other.player not in one.shunned and (has_waited or not just_met)


def most_pairs(waiting):
    """By trying every way, which is how the matching is checked."""
    if len(waiting) < 2:
        return 0
    first, *rest = waiting
    with_first = (
        1 + most_pairs([each for each in rest if each is not other])
        for other in rest
        if is_allowed(first, other)
    )
    return max([most_pairs(rest), *with_first])


@seeded
@given(crowds())
def test_as_many_are_paired_as_can_be_each_once_and_only_as_is_allowed(waiting):
    found = pairs(waiting, active=20)
    assert len({player for pair in found for player in pair}) == 2 * len(found)
    assert all(is_allowed(waiting[one], waiting[other]) for one, other in found)
    assert len(found) == most_pairs(waiting)


def test_neighbours_in_standing_meet_and_then_neighbours_in_rating():
    assert sorted(map(sorted, pairs(queue(6), active=6))) == [[0, 1], [2, 3], [4, 5]]
    level = [replace(each, rank=1, rating=1500 + each.player % 2 * 90) for each in queue(4)]
    assert sorted(map(sorted, pairs(level, active=4))) == [[0, 2], [1, 3]]


def test_the_last_opponent_is_met_at_once_only_if_nobody_else_is_active():
    both = queue(2, last_opponents=(0, 1))
    assert pairs(both, active=2)
    assert not pairs(both, active=4)
    assert pairs([replace(each, waited=PATIENCE) for each in both], active=4)


@seeded
@given(st.permutations(range(7)), st.lists(st.integers(1, 500), min_size=7, max_size=7))
def test_the_odd_one_out_is_whoever_came_last(waits, ranks):
    waiting = [Waiting(n, ranks[n], 1500, waits[n]) for n in range(7)]
    paired = {player for pair in pairs(waiting, active=7) for player in pair}
    assert set(range(7)) - paired == {waits.index(0)}


def test_whoever_has_opened_less_opens():
    assert pairs([Waiting(0, 1, 1500, 9, openings=1), Waiting(1, 2, 1500, 0)], active=2) == [(1, 0)]


def test_a_crowd_is_paired_a_batch_at_a_time_beginning_with_the_longest_wait():
    waiting = [replace(each, waited=each.player == 400) for each in queue(500)]
    paired = {player for pair in pairs(waiting, active=500) for player in pair}
    assert len(paired) == AT_A_TIME
    assert paired <= set(range(400 - AT_A_TIME // 2, 401 + AT_A_TIME // 2))
    assert 400 in paired


@pytest.mark.parametrize("size", range(3, ALL_AT_ONCE + 1))
def test_tables_seat_three_or_four_and_only_five_leave_anyone_waiting(size):
    sizes = [len(table) for table in tables(queue(size), active=size)]
    assert set(sizes) <= {3, 4}
    assert sum(sizes) == (3 if size == 5 else size)


def test_two_are_seated_only_when_no_third_is_coming():
    assert not tables(queue(2), active=5)
    assert tables(queue(2), active=2) == tables(queue(2, waited=PATIENCE), active=5) == [(0, 1)]


@seeded
@given(crowds(most=14))
def test_nobody_is_at_two_tables_or_at_one_with_someone_they_have_blocked(waiting):
    found = tables(waiting, active=20)
    assert max(Counter(player for table in found for player in table).values(), default=1) == 1
    for table in found:
        assert not any(b in waiting[a].shunned for a, b in combinations(table, 2))
