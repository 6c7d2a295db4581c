import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.ladder.elo import Entrant, changes, expected_score


@pytest.mark.parametrize(
    ("entrants", "expected"),
    [
        ([Entrant(1500, 1), Entrant(1500, 2)], [10, -10]),
        ([Entrant(1500, 1), Entrant(1500, 1)], [0, 0]),
        ([Entrant(1500, 1, provisional=True), Entrant(1500, 2)], [20, -10]),
        ([Entrant(1900, 1), Entrant(1500, 2)], [2, -2]),  # expects 10/11
        ([Entrant(1900, 2), Entrant(1500, 1)], [-18, 18]),
        ([Entrant(1900, 1), Entrant(1500, 1)], [-8, 8]),
    ],
)
def test_two_players(entrants, expected):
    assert changes(entrants) == expected


def test_each_pair_counts_and_k_is_shared_between_opponents():
    assert changes([Entrant(1500, rank) for rank in (1, 2, 3, 4)]) == [10, 3, -3, -10]
    assert changes([Entrant(1500, rank) for rank in (1, 1, 3)]) == [5, 5, -10]


def test_a_bot_counts_for_a_provisional_player_only():
    bot = Entrant(1500, 2, is_bot=True)
    assert changes([Entrant(1500, 1, provisional=True), bot]) == [20, None]
    assert changes([Entrant(1500, 1), bot]) == [None, None]


def test_at_a_mixed_table_an_established_player_is_rated_against_the_people():
    table = [Entrant(1500, 2), Entrant(1500, 3, provisional=True), Entrant(1500, 1, is_bot=True)]
    assert changes(table) == [10, -20, None]


@settings(derandomize=True, database=None)
@given(st.integers(100, 3000), st.integers(100, 3000), st.sampled_from([(1, 1), (1, 2), (2, 1)]))
def test_established_players_only_trade_points(one, other, ranks):
    assert sum(changes([Entrant(one, ranks[0]), Entrant(other, ranks[1])])) == 0


def test_a_result_that_is_left_out_counts_for_neither_and_the_rest_weigh_as_before():
    assert changes([Entrant(1500, 1), Entrant(1500, 2)], [(1, 0)]) == [None, None]
    assert changes([Entrant(1500, rank) for rank in (1, 2, 3)], [(2, 0)]) == [5, 0, -5]


def test_above_the_ceiling_only_people_lift_a_player_and_bots_can_still_lower_them():
    person, bot = Entrant(1700, 2), Entrant(1700, 2, is_bot=True)
    assert changes([Entrant(1700, 1, provisional=True), person, bot])[0] == 10
    assert changes([Entrant(1700, 3, provisional=True), person, bot])[0] == -20


ENTRANTS = st.builds(
    Entrant, st.integers(1000, 2300), st.integers(1, 4), st.booleans(), st.booleans()
)


@settings(derandomize=True, database=None)
@given(st.integers(1000, 2300), st.integers(1, 4), st.lists(ENTRANTS, min_size=1, max_size=3))
def test_the_ceiling_takes_away_only_what_bots_would_give_above_it(points, rank, others):
    def elo(opponents):
        scores = ((1 + (rank < o.rank) - (rank > o.rank)) / 2 for o in opponents)
        expected = sum(expected_score(points, o.points) for o in opponents)
        return points + round(40 * (sum(scores) - expected) / len(others))

    after = points + changes([Entrant(points, rank, provisional=True), *others])[0]
    by_people = elo([other for other in others if not other.is_bot])
    assert after <= max(1600, by_people)
    assert after == elo(others) or max(1600, by_people) == after < elo(others)
