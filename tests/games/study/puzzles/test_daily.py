from datetime import date, timedelta

from games.study.puzzles.standings import standing_of
from tests import factories
from tests.games.study.puzzles.moves import fail, opened, solve

DAILY, DAY = "/learn/puzzles/daily/", timedelta(days=1)


def test_everyone_gets_the_same_puzzle_and_it_is_new_to_all(client, as_, time, maple, iris):
    solve(as_(maple), played := opened(as_(maple)))
    daily = opened(client, DAILY)
    assert daily == opened(as_(maple), DAILY) == opened(as_(iris), DAILY)
    assert daily not in (played, opened(as_(iris)))
    time.passes(DAY)
    assert opened(client, DAILY) != daily


def test_a_streak_grows_daily_and_ends_with_a_gap_or_a_miss(as_, time, maple):
    client, streaks = as_(maple), []
    for play in solve, solve, None, solve, fail:
        daily, before = opened(client, DAILY), standing_of(maple).streak
        if play:
            play(client, daily)
            solve(client, daily)
        streaks.append((before, standing_of(maple).streak))
        time.passes(DAY)
    assert streaks == [(0, 1), (1, 2), (2, 2), (0, 1), (1, 0)]


def test_the_day_is_the_players_own(as_, time, maple):
    east = factories.person(time_zone="Pacific/Auckland")  # 1 a.m. on the 16th
    ours, theirs = opened(as_(maple), DAILY), opened(as_(east), DAILY)
    assert (ours.day, theirs.day) == (date(2030, 1, 15), date(2030, 1, 16))
    for player in maple, east:
        solve(as_(player), theirs)
        solve(as_(player), ours)  # too late in the east
        assert standing_of(player).streak == 1
    time.passes(timedelta(hours=13))
    assert [standing_of(player).streak for player in (maple, east)] == [2, 1]
