import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.ladder.elo import Entrant, changes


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
