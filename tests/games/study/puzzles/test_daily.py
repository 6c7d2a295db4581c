from datetime import date, timedelta

import pytest

from accounts import guests
from accounts.models import User
from games.study.puzzles.models import Puzzle
from games.study.puzzles.standings import standing_of
from tests import factories
from tests.games.study.puzzles.moves import fail, opened, post, right, solve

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


TO_23_58, THREE_MINUTES = timedelta(hours=11, minutes=58), timedelta(minutes=3)


def sign_up(client):
    passwords = dict.fromkeys(["password1", "password2"], factories.PASSWORD)
    client.post("/accounts/signup/", {"username": "fern", **passwords})
    return User.objects.get(username="fern")


def log_in(client, player):
    client.post("/accounts/login/", {"login": player.username, "password": factories.PASSWORD})


def test_a_puzzle_that_is_opened_before_midnight_counts_after_it(as_, time, maple):
    solve(client := as_(maple), opened(client, DAILY))
    time.passes(DAY + TO_23_58)
    daily = opened(client, DAILY)
    assert opened(client) != daily
    time.passes(THREE_MINUTES)
    assert client.get(daily.get_absolute_url()).context["standing"].streak == 1
    assert solve(client, daily).context["standing"].streak == 2


def test_a_puzzle_that_was_only_opened_mends_no_streak_days_later(as_, time, maple):
    skipped = opened(client := as_(maple), DAILY)
    time.passes(DAY)
    solve(client, opened(client, DAILY))
    time.passes(DAY)
    solve(client, skipped)
    assert standing_of(maple).streak == 1


def test_a_visitors_wins_carry_over_to_a_new_account(client, db, time):
    solve(client, opened(client, DAILY))
    time.passes(DAY + TO_23_58)
    daily = opened(client, DAILY)
    time.passes(THREE_MINUTES)
    solve(client, daily)
    standing = standing_of(sign_up(client))
    assert (standing.streak, standing.solved_in_all, standing.attempts) == (2, 2, 0)


def test_a_visitors_win_counts_where_it_is_still_the_day_before(client, time):
    west = factories.person(time_zone="America/Los_Angeles")
    time.passes(TO_23_58 + THREE_MINUTES)
    solve(client, opened(client, DAILY))
    log_in(client, west)
    assert standing_of(west).streak == 1


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_solution_seen_before_logging_in_earns_nothing(client, as_, time, maple, is_guest):
    daily = opened(elsewhere := as_(maple), DAILY)
    client = as_(guests.create()) if is_guest else client
    post(client, daily, give_up="1")
    log_in(client, maple)
    assert "You gave up" in solve(elsewhere, daily).text
    assert (standing_of(maple).streak, standing_of(maple).attempts) == (0, 0)


def test_a_members_own_result_stays(client, as_, time, maple):
    solve(as_(maple), daily := opened(client, DAILY))
    fail(client, daily)
    log_in(client, maple)
    assert standing_of(maple).streak == 1


def test_a_puzzle_that_is_half_done_goes_on_after_signing_up(client, puzzle):
    post(client, puzzle, step=0, move=right(puzzle))
    sign_up(client)
    assert "Right! 2 moves to go" in client.get(puzzle.get_absolute_url()).text


def test_a_retry_states_the_full_board_rule_too(client, puzzle):
    fail(client, puzzle)
    assert (
        "nobody has won, it is a draw." in client.get(puzzle.get_absolute_url(), {"step": 0}).text
    )


def test_its_date_is_written_the_french_way(client, puzzle):
    Puzzle.objects.filter(pk=puzzle.pk).update(day=date(2030, 12, 15))
    page = client.get(puzzle.get_absolute_url(), headers={"Accept-Language": "fr"}).text
    assert "Problème du 15 déc." in page
