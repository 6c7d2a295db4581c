"""Matches that are given up before the loser's fourth move."""

import json
from datetime import timedelta

import pytest

from games.ladder.models import EarlyLoss, Rating, Rivalry
from games.matches import services
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from tests import factories
from tests.factories import FULL_BOARD, OPENER_LINE, SLOW, fresh
from tests.games.ladder.test_stakes import words
from tests.games.matches.test_stand_ins import step
from tests.games.pages.account.test_export import download
from tests.okiya_site.test_audit import audit, faults

pytestmark = pytest.mark.usefixtures("time")
DAY = timedelta(days=1)


def resign(match, player):
    services.resign(match_id=match.pk, player_id=player.pk)
    return fresh(match)


def thrown(winner, loser, moves="c4 b3", times=1, **terms):
    for _ in range(times):
        match = resign(factories.match(winner, loser, moves, **terms), loser)
    return match


def iki(*players):
    return services.start(terms=Terms("iki", {}, SLOW, rated=True), players=players)


def after_turns(match, seat, turns):
    """Play until that seat has had this many turns, and is to move again."""
    while match.to_move != seat or turns:
        turns -= match.to_move == seat
        match = step(match)
    return match


def changes(match):
    return [seat.rating_change for seat in match.seats]


@pytest.mark.parametrize("times", [30, 40])
def test_any_number_of_thrown_matches_gain_at_most_60_points(client, maple, iris, pine, times):
    factories.rating(pine, 1400)
    thrown(maple, iris, times=times)
    rating = maple.ratings.get()
    assert (rating.points, rating.matches, rating.provisional) == (1554, 3, True)
    assert iris.ratings.get().points == 1446
    assert client.get("/ladder/").context["standings"][0].rating.player == pine


def test_thirty_thrown_matches_of_iki_gain_as_little(maple, iris):
    for _ in range(30):
        resign(iki(maple, iris), iris)
    assert maple.ratings.get().points == 1554


def test_two_friends_can_play_all_evening(maple, iris):
    thrown(maple, iris, times=3)
    points = [1554, 1446]
    for number in range(20):
        k = 40 if number < 7 else 20
        gain = round(k * (1 - 1 / (1 + 10 ** ((points[1] - points[0]) / 400))))
        assert changes(factories.match(maple, iris, OPENER_LINE)) == [gain, -gain]
        points = [points[0] + gain, points[1] - gain]


@pytest.mark.parametrize(
    ("moves", "loser", "is_early"),
    [(0, 0, True), (6, 0, True), (7, 0, False), (7, 1, True), (8, 1, False)],
)
def test_it_is_the_losers_own_fourth_move_that_matters(maple, iris, moves, loser, is_early):
    match = factories.match(maple, iris, " ".join(FULL_BOARD.split()[:moves]))
    resign(match, [maple, iris][loser])
    assert EarlyLoss.objects.exists() == is_early


def test_the_moves_of_earlier_games_in_the_match_count(maple, iris):
    resign(factories.match(maple, iris, OPENER_LINE, format="sets"), maple)
    assert not EarlyLoss.objects.exists()


@pytest.mark.parametrize("ending", ["time", "walk_out"])
def test_running_out_of_time_or_leaving_is_giving_up_too(maple, iris, time, ending):
    thrown(maple, iris, times=3)
    match = factories.match(iris, maple, "c4 b3")
    time.passes(timedelta(seconds=200 if ending == "time" else 40))
    sweep_matches()
    if ending == "walk_out":
        services.claim_win(match_id=match.pk, player_id=maple.pk)
    assert (fresh(match).ending, changes(fresh(match))) == (ending, [None, None])


def test_the_limit_is_for_one_loser_and_one_winner_on_any_ladder(maple, iris, pine):
    thrown(maple, iris, times=3, rated=False)
    assert changes(thrown(maple, iris, times=3)) == [16, -16]
    assert changes(thrown(maple, iris, clock=SLOW)) == [None, None]
    for winner, loser in (iris, maple), (pine, iris), (maple, pine):
        assert None not in changes(thrown(winner, loser))


def test_they_count_again_once_the_last_week_holds_fewer_than_three(maple, iris, time):
    counted = []
    for days in 0, 3, 0, 3, 2, 3:
        time.passes(days * DAY)
        counted.append(None not in changes(thrown(maple, iris)))
    assert counted == [True, True, True, False, False, True]


def test_the_page_says_why_to_everyone_and_the_api_shows_no_change(api, maple, iris):
    assert "gave up" not in Display(thrown(maple, iris, times=3), maple.pk).render()
    match = thrown(maple, iris)
    for viewer in maple.pk, iris.pk, None:
        assert (
            "No rating change: iris gave up before their fourth move, and had already done so "
            "against maple 3 times in a week."
        ) in Display(match, viewer).render()
    seats = api(maple).get(f"/matches/{match.pk}")["seats"]
    assert [(seat["rank"], seat["rating_change"]) for seat in seats] == [(1, None), (2, None)]


def test_the_stakes_warn_both_players_while_they_can_still_abort(maple, iris, pine):
    def shown(player, opponent):
        return words(Display(factories.match(player, opponent), player.pk).render())

    thrown(maple, iris, times=2)
    assert "up early" not in shown(maple, iris)
    thrown(maple, iris)
    assert "Win +14 Draw −6 Loss −26 Giving up early again changes no rating" in shown(maple, iris)
    assert "Loss −14 Giving up early again changes no rating" in shown(iris, maple)
    assert "up early" not in shown(maple, pine)


def test_annulling_gives_no_fresh_allowance(maple, iris):
    for match in [thrown(maple, iris) for _ in range(4)]:
        services.annul(match_id=match.pk)
    ratings = Rating.objects.values_list("points", "matches_against_people", "opponents")
    assert set(ratings) == {(1500, 0, 0)}
    assert set(Rivalry.objects.values_list("matches", "counted", "points")) == {(0, 0, 0)}
    assert changes(thrown(maple, iris)) == [None, None]
    assert audit().endswith("Faults: 0.\n")


def test_the_audit_knows_which_matches_should_not_have_counted(maple, iris):
    thrown(maple, iris, times=4)
    EarlyLoss.objects.update(counts=True)
    assert "seat 0 was not rated" in faults()
    EarlyLoss.objects.update(counts=False)
    assert "seat 0 has a rating change that it should not" in faults()


@pytest.mark.parametrize(("turns", "is_early"), [(3, True), (4, False)])
def test_in_iki_a_move_is_a_whole_turn(maple, iris, turns, is_early):
    match = after_turns(iki(maple, iris), 1, turns)
    assert match.moves.filter(seat=1).count() > 4
    resign(match, iris)
    assert EarlyLoss.objects.exists() == is_early


def test_the_turns_that_a_bot_played_for_an_absent_player_are_not_theirs(maple, iris, time):
    match = after_turns(iki(maple, iris), 1, 3)
    while match.is_playing:
        if match.waiting_for == iris:
            time.passes(4 * DAY)
            sweep_matches()
        match = step(match) if fresh(match).is_playing else fresh(match)
    assert (match.ending, EarlyLoss.objects.get().loser) == ("time", iris)


def test_at_a_larger_table_only_that_pairs_result_is_left_out(maple, iris, pine):
    thrown(maple, iris, times=3)
    match = resign(iki(maple, iris, pine), iris)
    match = resign(after_turns(match, 2, 5), pine)  # the stand-in has had more than four turns too
    # Each of the other two results is worth half of K, as at any table of three.
    assert changes(match) == [10, -10, 0]
    assert "The result between iris and maple changes no rating" in Display(match, pine.pk).render()
    met = [each.ratings.get(ladder="iki-correspondence").opponents for each in (maple, pine)]
    assert met == [1, 2]
    assert audit().endswith("Faults: 0.\n")


def test_a_table_of_accomplices_gains_nothing_after_the_third_time(maple):
    others = [factories.person() for _ in range(3)]
    for _ in range(5):
        match = iki(maple, *others)
        for each in others:
            match = resign(match, each)
    assert changes(match) == [None] * 4
    assert maple.ratings.get().matches == 3
    assert audit().endswith("Faults: 0.\n")


def test_tables_that_were_left_together_are_judged_as_they_end(maple, iris, pine):
    tables = [resign(iki(maple, iris, pine), iris) for _ in range(4)]
    for match in reversed(tables):
        resign(match, pine)
    losses = EarlyLoss.objects.filter(loser=iris, winner=maple).order_by("match")
    assert [each.counts for each in losses] == [False, True, True, True]


def test_a_bot_at_the_table_does_not_make_it_count_against_people(maple, iris):
    thrown(maple, iris, times=3)
    match = resign(resign(iki(maple, iris, factories.bot("Tedai")), iris), maple)
    assert changes(match) == [-10, -10, None]
    counts = Rating.objects.filter(ladder="iki-correspondence")
    assert set(counts.values_list("matches", "matches_against_people")) == {(1, 0)}
    services.annul(match_id=match.pk)
    assert set(counts.values_list("matches", "matches_against_people")) == {(0, 0)}


def test_the_data_download_has_them(as_, maple, iris):
    thrown(maple, iris, times=4)
    data = json.loads(b"".join(download(as_(iris))))
    assert [(each["winner"], each["counts"]) for each in data["early_losses"]] == [
        *[("maple", True)] * 3,
        ("maple", False),
    ]
    [rating] = data["ratings"]
    [rivalry] = rating["rivalries"]
    assert (rating["opponents"], rivalry["opponent"], rivalry["losses"]) == (1, "maple", 4)
