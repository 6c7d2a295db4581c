from datetime import timedelta

import pytest
from django.utils import timezone

from games.ladder.models import RatingChange
from games.matches import endings, services
from games.matches.clocks import BETWEEN_GAMES, FIRST_MOVE
from games.matches.tasks import sweep_matches
from games.matches.terms import TimeControl
from okiya_site.common.refusals import Invalid, TooLate
from tests import factories
from tests.factories import FULL_BOARD, OPENER_LINE, SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
SECOND, DAY, INSTANT = timedelta(seconds=1), timedelta(days=1), timedelta(milliseconds=1)


def clocks(match):
    return [seat.time_left / SECOND for seat in fresh(match).seats]


def swept(match):
    sweep_matches()
    return fresh(match)


def test_first_moves_are_free(maple, iris, time):
    match = factories.match(maple, iris)
    for move in "c4", "b3":
        time.passes(40 * SECOND)
        match = factories.play(match, move)
    assert clocks(match) == [180, 180]
    assert match.deadline == timezone.now() + 180 * SECOND


def test_a_move_costs_its_time_and_earns_the_increment(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(30 * SECOND)
    assert clocks(factories.play(match, "c3")) == [152, 180]


def test_a_draw_offer_does_not_touch_the_clock(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(30 * SECOND)
    assert services.offer_draw(match_id=match.pk, player_id=maple.pk).deadline == match.deadline


def test_each_game_has_fresh_clocks_after_a_free_pause(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3 c3 d1 c1 a3", format="sets")
    time.passes(100 * SECOND)
    match = factories.play(match, "c2")
    pause_ends = timezone.now() + BETWEEN_GAMES
    assert (clocks(match), match.deadline) == ([180, 180], pause_ends + 180 * SECOND)
    match = factories.play(match, "a1")  # at once, as a bot would
    assert (clocks(match), match.deadline) == ([180, 182], pause_ends + 180 * SECOND)


def test_a_move_just_in_time_is_played(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(180 * SECOND - INSTANT)
    assert swept(factories.play(swept(match), "c3")).is_playing


def test_a_move_just_too_late_loses_without_waiting_for_the_sweep(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(180 * SECOND)
    with pytest.raises(TooLate):
        factories.play(match, "c3")
    match = swept(match)
    assert (match.ending, match.steps, clocks(match)) == ("time", 2, [0, 180])
    assert [seat.rating_change for seat in match.seats] == [-20, 20]


@pytest.mark.parametrize(("lag", "left"), [(0.2, 172.2), (9, 172.5)])
def test_lag_is_refunded_up_to_a_cap(maple, iris, time, lag, left):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(10 * SECOND)
    services.play(match_id=match.pk, player_id=maple.pk, version=2, move="c3", lag=lag * SECOND)
    assert clocks(match) == [left, 180]


def test_refunds_run_dry(maple, iris, time):
    match = factories.match(maple, iris, "b4 b3")
    for move in FULL_BOARD.split()[2:14]:
        time.passes(SECOND)
        match = services.play(
            match_id=match.pk,
            player_id=match.waiting_for_id,
            version=match.version,
            move=move,
            lag=SECOND,
        )
    # Six moves each: the allowance of 2 s, and the 0.1 s that each of the first five put back.
    assert clocks(match) == [180 + 6 * (2 - 1) + 2.5] * 2


def test_the_sweep_waits_for_a_move_that_lag_may_be_holding_up(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    time.passes(180.2 * SECOND)
    assert swept(match).is_playing
    services.play(match_id=match.pk, player_id=maple.pk, version=2, move="c3", lag=0.3 * SECOND)
    assert clocks(match) == [2.1, 180]


def test_running_out_of_time_loses_the_whole_match(maple, iris, time):
    match = factories.match(maple, iris, f"{OPENER_LINE} a1", format="sets")
    time.passes(200 * SECOND)
    assert [(s.score, s.result) for s in swept(match).seats] == [(1, "loss"), (0, "win")]


@pytest.mark.parametrize(("moves", "absent"), [("", 0), ("c4", 1)])
def test_a_no_show_aborts_the_match(maple, iris, time, moves, absent):
    match = factories.match(maple, iris, moves)
    time.passes(FIRST_MOVE)
    match = swept(match)
    assert (match.status, match.ending, match.ended_by) == ("aborted", "no_show", absent)
    assert not RatingChange.objects.exists()


def test_a_newcomer_may_study_the_board_against_a_bot(maple, time):
    match = factories.match(maple, factories.bot())
    time.passes(5 * FIRST_MOVE)
    assert swept(match).is_playing


def test_a_week_long_turn_is_still_there_after_two_days(maple, iris, time):
    match = factories.match(maple, iris, "c4", TimeControl(days=7))
    time.passes(2 * DAY)
    assert swept(match).deadline == timezone.now() + 5 * DAY


@pytest.mark.parametrize(
    ("moves", "status", "changes"),
    [
        ("", "aborted", [None, None]),
        ("c4", "aborted", [None, None]),
        ("c4 b3 c3 d1 c1", "finished", [20, -20]),
    ],
)
def test_a_correspondence_match_ends_on_time(maple, iris, time, moves, status, changes):
    match = factories.match(maple, iris, moves, SLOW)
    time.passes(3 * DAY - SECOND)
    assert swept(match).is_playing
    time.passes(SECOND)
    match = swept(swept(match))
    assert (match.status, [seat.rating_change for seat in match.seats]) == (status, changes)


def test_one_bad_row_does_not_block_the_sweep(maple, iris, time, monkeypatch, caplog):
    bad, good = factories.match(maple, iris), factories.match(maple, iris)
    time_out = endings.time_out
    monkeypatch.setattr(endings, "time_out", lambda m, *a: 1 / 0 if m == bad else time_out(m, *a))
    time.passes(DAY)
    assert (swept(good).is_playing, fresh(bad).is_playing) == (False, True)
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    "clock",
    [
        TimeControl(),
        TimeControl(days=15),
        TimeControl(days=-1),
        TimeControl(9),
        TimeControl(60, -1),
        TimeControl(60, 0, 3),
        TimeControl(0, 5),
    ],
)
def test_impossible_clocks_are_refused(clock):
    with pytest.raises(Invalid):
        clock.check()
