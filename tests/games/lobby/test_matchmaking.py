from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from games.lobby.matchmaking import Waiter, groups


def waiter(id, points, seconds=0, last=()):
    return Waiter(id, points, timedelta(seconds=seconds), frozenset(last))


def seated(waiters, seats=2, blocked=()):
    return [{each.id for each in group} for group in groups(waiters, seats, blocked)]


def test_the_closest_ratings_meet():
    waiters = [waiter(1, 1500, 60), waiter(2, 1580), waiter(3, 1590), waiter(4, 1450)]
    assert seated(waiters) == [{2, 3}, {1, 4}]


def test_the_window_widens_with_the_wait():
    assert seated([waiter(1, 1500, 7), waiter(2, 1800)]) == []
    assert seated([waiter(1, 1500, 8), waiter(2, 1800)]) == [{1, 2}]


def test_a_repeat_is_avoided_only_if_someone_else_waits():
    old_foes = [waiter(1, 1500, last=[2]), waiter(2, 1501, last=[1])]
    assert seated(old_foes) == [{1, 2}]
    assert seated([*old_foes, waiter(3, 1590)]) == [{2, 3}]


@settings(derandomize=True, database=None)
@given(
    st.lists(st.tuples(st.integers(1200, 1800), st.integers(0, 30)), max_size=10),
    st.integers(2, 4),
    st.sets(st.frozensets(st.integers(0, 9), min_size=2, max_size=2)),
)
def test_tables_are_full_apart_and_free_of_blocks(people, seats, blocked):
    formed = seated([waiter(n, *each) for n, each in enumerate(people)], seats, blocked)
    assert len(set().union(*formed)) == seats * len(formed)
    assert not any(pair <= group for group in formed for pair in blocked)


def test_the_largest_table_is_formed_and_the_rest_may_make_a_smaller_one():
    waiters = [waiter(n, 1500 + n) for n in range(7)]
    assert [len(group) for group in groups(waiters, 4, fewest=2)] == [4, 3]
    assert [len(group) for group in groups(waiters[:5], 4, fewest=2)] == [4]


def test_larger_tables_wait_until_they_are_full():
    waiters = [waiter(n, 1500 + n) for n in range(7)]
    assert [len(group) for group in seated(waiters, 3)] == [3, 3]
    assert seated(waiters[:3], 4) == []
