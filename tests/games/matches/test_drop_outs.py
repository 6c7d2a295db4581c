"""At a table of three or four, a player who never begins does not end the match for the rest."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.ladder.models import EarlyLoss, Rating
from games.lobby import playban
from games.matches import arrivals, deadlines, services
from games.matches.clocks import FIRST_MOVE, WAIT_FOR_PLAYERS, Phase
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from games.moderation.services import deletion, players
from games.pages import results
from tests import factories
from tests.factories import SLOW, fresh
from tests.games.matches.test_stand_ins import LIVE, do, step, until

pytestmark = pytest.mark.usefixtures("time")
SECOND = timedelta(seconds=1)
CUP = services.Origin("The cup", "/competitions/7/")


def start(people, bots=0, clock=LIVE, *, seated=None, **how):
    seated = seated or [factories.person() for _ in range(people)]
    terms = Terms("iki", {}, clock, rated=True)
    return services.start(terms=terms, players=[*seated, *[factories.bot("Kozo")] * bots], **how)


def arrive(match, *seats, lasts=arrivals.FETCHED):
    for seat in seats:
        deadlines.see(match.seats[seat].player_id, match.pk, lasts=lasts)
    return fresh(match)


def after(time, match, wait):
    time.passes(wait + SECOND)
    sweep_matches()
    return fresh(match)


def resign_all_but_one(match):
    match = until(match, lambda m: m.under_way)
    for seat in match.stayers[1:]:
        match = do(services.resign, match, seat.number)
    call_command("audit")
    return match


@pytest.mark.parametrize(("clock", "wait"), [(LIVE, FIRST_MOVE), (SLOW, timedelta(days=3))])
def test_a_missed_first_move_costs_the_seat_and_a_lapse_but_moves_no_points(time, as_, clock, wait):
    match = start(3, clock=clock)
    number = match.to_move
    match = after(time, match, wait)
    late = match.seats[number]
    assert (match.is_playing, match.is_bots_turn, late.left_by) == (True, True, "no_show")
    assert late.lapsed_at
    remark = Display(match, match.stayers[0].player_id).why_no_change
    assert remark == f"No rating points are won or lost against {late}."

    match = resign_all_but_one(match)
    late = match.seats[number]
    assert [seat.rating_change for seat in late.opponents] == [20, -20]  # as in a match for two
    assert (late.rank, late.result, late.rating_change) == (3, "", None)
    assert not EarlyLoss.objects.filter(loser=late.player)
    (notice,) = late.player.notices.all()
    assert str(notice).startswith("You made no first move against")
    assert "Did not play" in as_(late.player).get(late.player.get_absolute_url()).text

    services.annul(match_id=match.pk)
    assert list(Rating.objects.values_list("points", "opponents")) == [(1500, 0)] * 2
    call_command("audit")


def test_dropping_out_is_no_result_head_to_head():
    match = resign_all_but_one(do(services.back_out, start(3), 0))
    absent, winner, loser = (seat.player for seat in match.seats)
    for viewer, other in (absent, winner), (winner, absent):
        assert results.head_to_head(viewer.pk, other) == {"wins": 0, "draws": 0, "losses": 0}
    assert results.head_to_head(winner.pk, loser) == {"wins": 1, "draws": 0, "losses": 0}


@pytest.mark.parametrize(
    ("people", "bots", "leavers"), [(2, 0, 1), (3, 0, 2), (4, 0, 3), (2, 1, 2)]
)
def test_it_is_aborted_only_when_too_few_are_left(people, bots, leavers):
    match = start(people, bots)
    for seat in range(leavers):
        assert match.is_playing
        match = do(services.back_out, match, seat)
    assert (match.status, match.rating_changes.count()) == ("aborted", 0)
    # Only the first broke up the table that they had all agreed to.
    assert [seat.number for seat in match.seats if seat.lapsed_at] == [0]
    call_command("audit")


def test_leaving_three_drafts_earns_a_playban_however_slow_the_mover_was(time):
    leaver = factories.person()
    for _ in range(3):
        match = start(3, seated=[leaver, factories.person(), factories.person()])
        match = step(match) if match.to_move == 0 else match
        time.passes(30 * SECOND)
        match = do(services.back_out, match, 0)
        assert [bool(seat.lapsed_at) for seat in match.seats] == [True, False, False]
    assert playban.current(leaver.pk).lapses == 3


def test_resigning_in_the_draft_is_still_an_early_loss_to_those_who_play():
    match = do(services.back_out, do(services.resign, start(4), 0), 1)
    winners = EarlyLoss.objects.filter(loser=match.seats[0].player).values_list("winner", flat=True)
    assert set(winners) == {seat.player_id for seat in match.seats[2:]}
    match = resign_all_but_one(match)
    assert [seat.rating_change for seat in match.seats] == [-20, None, 20, 0]


def test_whoever_never_arrives_is_replaced_and_not_blamed(time):
    match = arrive(start(4, await_players=True), 0, 1, 2)
    assert "A bot takes the seat of anyone" in Display(match, match.seats[0].player_id).render()
    match = after(time, match, WAIT_FOR_PLAYERS)
    gone = match.seats[3]
    assert (match.is_playing, match.awaits_players) == (True, False)
    assert match.clock.phase is (Phase.BOT_TO_MOVE if match.mover == gone else Phase.FIRST_MOVE)
    assert (gone.left_by, gone.lapsed_at) == ("not_begun", None)
    assert str(gone.player.notices.get()).endswith("It does not count against you")
    assert [seat.rating_change for seat in resign_all_but_one(match).seats] == [20, -20, 0, None]


@pytest.mark.parametrize("first_to_draft", ["never came", "looked away", "is here"])
def test_whoever_came_and_looked_away_is_called_back_before_losing_their_seat(time, first_to_draft):
    match = start(4, await_players=True)
    seats = [number for number in range(4) if number != match.to_move]
    seats.insert(["never came", "looked away", "is here"].index(first_to_draft), match.to_move)
    never_came, looked_away, *here = seats
    match = arrive(arrive(match, looked_away, lasts=arrivals.ON_SCREEN), *here)
    match = after(time, after(time, match, arrivals.ON_SCREEN), WAIT_FOR_PLAYERS)
    match = until(match, lambda m: not m.is_bots_turn)
    assert match.absentees == [match.seats[looked_away]]
    assert match.seats[never_came].left_by == "not_begun"
    assert match.seats[looked_away].player.notices.filter(kind="match_ready")
    # A turn, even a stand-in's, starts the whole wait afresh.
    wait = WAIT_FOR_PLAYERS if first_to_draft == "never came" else arrivals.TIME_TO_ANSWER
    assert after(time, match, wait - 5 * SECOND).awaits_players
    match = after(time, match, 5 * SECOND)
    assert (len(match.stayers), match.is_playing, match.awaits_players) == (2, True, False)


def test_a_table_to_which_only_one_comes_is_aborted(time):
    match = after(time, arrive(start(3, await_players=True), 0), WAIT_FOR_PLAYERS)
    assert (match.ending, len(match.stayers)) == ("not_begun", 3)


def test_the_clocks_start_when_the_last_absentee_leaves_from_elsewhere():
    match = do(services.stop_waiting, arrive(start(3, await_players=True), 0, 1), 2)
    assert (match.is_playing, match.awaits_players) == (True, False)
    assert (match.seats[2].lapsed_at, match.seats[2].player.notices.count()) == (None, 0)


@pytest.mark.parametrize("remove", [deletion.delete_account, players.suspend])
def test_the_others_stay_rated_when_an_account_is_closed_during_the_draft(remove):
    match, admin = start(3), factories.person(is_superuser=True, is_staff=True)
    remove(by=admin, player=match.seats[0].player, reason="Asked")
    match = resign_all_but_one(fresh(match))
    assert [seat.rating_change for seat in match.seats] == [None, 20, -20]
    assert "changes no rating" not in Display(match, None).why_no_change


def test_a_competitions_no_show_comes_last_and_gives_nobody_rating_points(time):
    match = after(time, arrive(start(3, origin=CUP, await_players=True), 0, 1), FIRST_MOVE)
    match = resign_all_but_one(match)
    assert [(s.rank, s.result, s.rating_change) for s in match.seats] == [
        (1, "win", 20),
        (2, "loss", -20),
        (3, "loss", None),
    ]
