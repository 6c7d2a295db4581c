from collections import Counter
from itertools import combinations

import pytest
from gacrux import berger
from hypothesis import given, settings
from hypothesis import strategies as st

from games.competitions import schedules

seeded = settings(derandomize=True, deadline=None, database=None)


def test_every_field_is_cut_into_the_fewest_even_divisions_in_order():
    for size in range(3, 501):
        found = schedules.divisions(range(size))
        sizes = [len(division) for division in found]
        assert [player for division in found for player in division] == list(range(size))
        assert 3 <= min(sizes) <= max(sizes) <= min(8, min(sizes) + 1)
        assert (len(found) - 1) * 8 < size


@pytest.mark.parametrize("size", range(3, 9))
def test_a_round_robin_has_the_pairs_of_the_berger_tables_and_shares_out_the_first_seat(size):
    ours = schedules.round_robin(range(1, size + 1))
    theirs = berger.bergertables(size)["pairing"]
    pairs = [sorted(board.values()) for round_ in theirs.values() for board in round_.values()]
    assert sorted(map(sorted, ours)) == sorted(pair for pair in pairs if max(pair) <= size)
    openings = Counter(first for first, _ in ours)
    assert {openings[player] for player in range(1, size + 1)} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize(
    ("size", "meetings"), [(3, {3}), (4, {4}), (5, {3}), (6, {2, 3}), (7, {2}), (8, {1, 2})]
)
def test_at_tables_everyone_takes_each_seat_once_and_meets_every_rival(size, meetings):
    tables = schedules.tables(range(size))
    assert all(len(set(table)) == min(size, 4) for table in tables)
    assert all(sorted(seat) == list(range(size)) for seat in zip(*tables, strict=True))
    pairs = combinations(range(size), 2)
    assert {sum(a in table and b in table for table in tables) for a, b in pairs} == meetings


@seeded
@given(st.integers(3, 500))
def test_with_the_same_field_exactly_the_top_go_up_and_the_bottom_go_down(size):
    before = schedules.divisions(range(size))
    after = schedules.divisions(schedules.after_promotion(before))
    due = [set(division) for division in before]
    for number in range(len(before) - 1):
        upper, lower = before[number], before[number + 1]
        moving = 2 if min(len(upper), len(lower)) >= 6 else 1
        for side in number, number + 1:
            due[side] ^= {*upper[-moving:], *lower[:moving]}
    assert [set(division) for division in after] == due


@seeded
@given(st.integers(9, 16), st.integers(0, 14))
def test_in_a_club_newcomers_never_cost_the_second_divisions_winner_their_promotion(size, new):
    before = schedules.divisions(range(size))
    after = schedules.divisions([*schedules.after_promotion(before), *range(size, size + new)])
    assert {before[0][0], before[1][0]} <= set(after[0])


@pytest.mark.parametrize(
    ("turns", "days", "weeks"), [(16, 1, 2), (32, 1, 4), (32, 2, 7), (104, 1, 12), (104, 14, 52)]
)
def test_a_seasons_length_suits_its_game_and_clock(turns, days, weeks):
    assert schedules.season_weeks(turns, days) == weeks
