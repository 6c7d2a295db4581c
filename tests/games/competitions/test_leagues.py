from collections import Counter
from datetime import timedelta
from io import StringIO
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command

from accounts import social
from accounts.models import User
from accounts.timezones import Night
from games.competitions import leagues, listings, results, schedules, services, storage
from games.competitions.models import Outcome
from games.matches import chat, deadlines, outages
from games.matches import services as matches
from games.matches.models import Match
from games.matches.tasks import sweep_matches
from games.matches.terms import HOURS, TimeControl
from games.moderation.services import club, deletion, players
from games.rules.iki.scoring import score_sheet
from okiya_site.common.refusals import Invalid, NotYours, TooLate
from tests import factories
from tests.games.competitions.hosting import (
    DAY,
    MINUTE,
    between,
    decide,
    faults,
    fresh,
    members,
    organise,
    people,
    play_season,
    running,
    seated,
    soon,
    start,
    started,
    sweep,
    table,
    told,
)
from tests.games.matches.test_stand_ins import step, until

pytestmark = pytest.mark.usefixtures("time")
PATIENT = TimeControl(days=14)


@pytest.fixture
def boss(db):
    return factories.person("boss", is_staff=True, is_superuser=True)


def test_entrants_are_divided_by_rating_and_every_match_starts_at_once():
    field = people(9)
    for number, player in enumerate(field):
        factories.rating(player, 1400 + 10 * number, ladder="okiya-correspondence")
    league = started("league", field)
    assert (members(league, 1), members(league, 2)) == (set(field[4:]), set(field[:4]))
    assert len(running(league)) == 10 + 6
    assert {match.options["format"] for match in running(league)} == {"pair"}
    assert {(match.to_move, match.assisted) for match in running(league)} == {(0, False)}
    assert league.ends_at == league.starts_at + timedelta(weeks=4)


def test_a_round_robin_is_scored_and_its_winner_gets_a_trophy():
    first, second, third = field = people(3)
    league = started("league", field)
    drawn = step(step(between(league, second, third)))
    for player in second, third:
        matches.offer_draw(match_id=drawn.pk, player_id=player.pk)
    assert not listings.trophies(first.pk)
    league = play_season(league, field)
    assert league.status == "finished"
    assert table(league) == [(first, 2), (second, 0.5), (third, 0.5)]
    assert [won.competition for won in listings.trophies(first.pk)] == [league]
    assert not listings.trophies(second.pk)
    assert f"You won {league}" in told(first)
    assert f"{league} is over, and you came 2nd" in told(third)
    assert not faults()


@pytest.mark.parametrize(("size", "points"), [(3, [27, 15, 3]), (4, [40, 24, 12, 4])])
def test_an_iki_league_seats_balanced_tables_and_scores_their_places(size, points):
    field = people(size)
    league = started("league", field, game="iki")
    assert {match.seats[match.load().start].player for match in running(league)} == set(field)
    assert table(play_season(league, field)) == list(zip(field, points, strict=True))
    assert not faults()


def test_seasons_follow_with_promotion_and_relegation_and_newcomers_at_the_bottom(time):
    field, newcomer = people(9), factories.person()
    factories.rating(newcomer, 2200, ladder="okiya-correspondence")
    league = started("league", field, repeats=True)
    services.join(competition_id=league.pk, player=newcomer)
    assert newcomer not in members(league, 1) | members(league, 2)
    second = play_season(league, field).next
    assert (second.status, second.season, second.entrants.count()) == ("open", 2, 10)

    time.passes(6 * DAY)
    assert sweep(second).is_open
    assert told(newcomer)[-1] == f"{second} starts within a day"
    time.passes(DAY)
    assert sweep(second).is_running
    sweep(second)
    assert members(second, 1) == {*field[:4], field[5]}
    assert members(second, 2) == {field[4], *field[6:], newcomer}
    assert len(running(second)) == 20
    assert not faults()


def test_whoever_lets_their_matches_run_out_is_left_out_of_the_next_season_but_may_return(time):
    gone, *others = people(3)
    league = started("league", [gone, *others], repeats=True)
    decide(between(league, *others), others)
    for match in running(league):
        if match.waiting_for != gone:
            step(match)
    time.passes(DAY + MINUTE)
    sweep_matches()
    assert {between(league, gone, other).ending for other in others} == {"no_show"}
    second = sweep(league).next
    assert members(second, 1) == set(others)
    assert "You seem to be away" in told(gone)[-1]
    assert gone in members(services.join(competition_id=second.pk, player=gone), 1)


def test_whoever_has_not_been_seen_for_a_month_is_left_out(time):
    unseen, seen, third = field = people(3)
    league = started("league", field, repeats=True, clock=PATIENT)
    for other in seen, third:
        decide(between(league, unseen, other), field)
    for _ in range(3):
        time.passes(11 * DAY)
        step(between(league, seen, third))
    assert members(play_season(league, field).next, 1) == {seen, third}


def test_a_vacation_cannot_hold_up_the_next_season_and_okiya_goes_against_the_slower_player(time):
    slow, quick, third = field = people(3)
    league = started("league", field, repeats=True)
    closes = league.ends_at
    for other in slow, quick:
        decide(between(league, other, third), field)
    match = until(step(step(between(league, slow, quick))), lambda m: m.waiting_for == slow)
    deadlines.start_vacation(player=slow, days=30)
    time.passes(closes - soon() - MINUTE)
    assert sweep(league).is_running
    time.passes(MINUTE)
    league = sweep(league)
    assert (league.status, league.ends_at, league.next.status) == ("finished", closes, "open")
    assert table(league) == [(quick, 2), (slow, 1), (third, 0)]

    matches.resign(match_id=match.pk, player_id=quick.pk)  # it has played on, for its rating
    assert factories.fresh(match).seat_of(slow.pk).rating_change > 0
    assert table(sweep(league))[0] == (quick, 2)
    assert not faults()


def test_at_the_closing_date_iki_goes_by_the_score_if_it_ended_now(time):
    league = started("league", people(3), game="iki")
    match = until(running(league)[0], lambda match: match.load().month == 4)
    time.passes(league.length)
    assert sweep(league).status == "finished"
    totals = [score_sheet(match.load(), seat).total for seat in range(3)]
    pairing = league.pairings.get(match=match)
    assert (pairing.outcome, pairing.scores) == (Outcome.ADJUDICATED, totals)
    assert totals[pairing.points.index(9)] == max(totals)
    assert totals[pairing.points.index(1)] == min(totals)
    assert len(running(league)) == 3
    assert not faults()


def test_starting_twice_or_dying_halfway_leaves_each_match_once():
    league, real, calls = organise("league", people(5)), storage.seating.start_match, []

    def die_after_the_fourth(*args, **kwargs):
        calls.append(real(*args, **kwargs))
        if len(calls) == 4:
            raise SystemExit
        return calls[-1]

    dying = mock.patch.object(storage.seating, "start_match", die_after_the_fourth)
    with dying, pytest.raises(SystemExit):
        start(league)
    assert Match.objects.count() == 3
    with pytest.raises(TooLate):
        start(league)
    sweep(league)
    leagues.start_matches(league.pk)
    assert Counter(Counter(frozenset(seated(m)) for m in Match.objects.all()).values()) == {1: 10}
    assert sweep(league).due_at == fresh(league).ends_at
    assert not faults()


@pytest.mark.parametrize("game", ["okiya", "iki"])
@pytest.mark.parametrize("how", ["deleted", "suspended", "withdrawn"])
def test_an_entrant_who_goes_in_mid_season_forfeits_and_the_season_ends(boss, game, how):
    gone, *others = people(4)
    league = started("league", [gone, *others], game=game, repeats=True)
    if how == "withdrawn":
        services.leave(competition_id=league.pk, player=gone)
    for player in gone, league.organiser:
        if how == "deleted":
            deletion.delete_account(by=player, player=player, reason="Bye")
        elif how == "suspended":
            players.suspend(by=boss, player=player, reason="Rude")
    assert not Match.objects.being_played_by(gone.pk)

    league = play_season(league, others)
    points = [3, 2, 1, 0] if game == "okiya" else [40, 24, 12, 4]
    assert table(league) == list(zip([*others, gone], points, strict=True))
    assert members(league.next, 1) == set(others)
    assert not faults()


def test_annulling_after_the_season_moves_the_standings_and_the_trophy():
    first, second, third = field = people(3)
    league = play_season(started("league", field), field)
    for other in second, third:
        matches.annul(match_id=between(league, first, other).pk)
    assert table(sweep(league))[0] == (second, 1)
    assert (listings.trophies(first.pk).count(), listings.trophies(second.pk).count()) == (0, 1)
    assert not faults()


def test_players_who_have_blocked_each_other_still_meet_but_have_no_chat():
    one, other, _third = field = people(3)
    social.block(by=one, player=other)
    league = started("league", field)
    assert len(running(league)) == 3
    for seat in between(league, one, other).seats:
        with pytest.raises(NotYours):
            chat.say(seat=seat, text="Hello")


def test_with_too_few_entrants_the_start_is_put_off_and_at_last_called_off(time):
    field = people(2)
    league = organise("league", field, starts_at=soon(hours=1))
    with pytest.raises(Invalid, match="at least 3"):
        start(league)
    time.passes(60 * MINUTE)
    assert sweep(league).starts_at == soon(weeks=1)
    for player in field[0], league.organiser:
        assert "needs 3 players, so it will start a week later" in told(player)[-1]
    for _ in range(8):
        assert fresh(league).is_open
        time.passes(7 * DAY)
        sweep(league)
    assert fresh(league).status == "cancelled"
    assert told(field[0])[-1] == f"{league} was called off, because too few joined"


def test_one_that_its_organiser_never_starts_is_called_off(time):
    league = organise("league", people(3))
    time.passes(59 * DAY)
    assert sweep(league).is_open
    time.passes(DAY)
    assert sweep(league).cancellation == "not_started"


def test_an_entrant_who_is_suspended_before_the_start_is_left_out():
    gone, *others = people(4)
    league = organise("league", [gone, *others])
    User.objects.filter(pk=gone.pk).update(is_active=False)
    assert members(start(league), 1) == set(others)


def test_cancelling_lets_the_matches_go_on_as_ordinary_ones():
    field = people(3)
    league = started("league", field, repeats=True)
    with pytest.raises(NotYours):
        services.cancel(competition_id=league.pk, by=field[0])
    services.cancel(competition_id=league.pk, by=league.organiser)
    sweep(league)
    matches.abort(match_id=between(league, *field[:2]).pk, player_id=field[0].pk)
    league = play_season(league, field)
    assert (league.status, league.due_at, hasattr(league, "next")) == ("cancelled", None, False)
    assert not listings.trophies(field[0].pk)
    assert not faults()


def test_a_page_from_before_the_start_cannot_forfeit_a_season():
    field = people(3)
    league = started("league", field)
    with pytest.raises(TooLate):
        services.leave(competition_id=league.pk, player=field[0], only_if_free=True)
    with pytest.raises(TooLate):
        services.join(competition_id=league.pk, player=factories.person())
    assert len(running(league)) == 3


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda league: league.entrants.filter(rank=2).update(points=5), "should have (2, 1.0"),
        (lambda league: league.entrants.filter(rank=1).update(rank=3), "should have (1, 2.0"),
        (lambda league: league.pairings.update(ranks=[1, 1]), "is scored as [1, 1]"),
        (lambda league: league.pairings.update(points=[1, 1]), "points, and not 0"),
        (lambda league: league.pairings.first().delete(), "does not have the matches"),
        (lambda league: league.pairings.update(outcome=""), "has no result"),
    ],
)
def test_the_audit_finds_damaged_standings(damage, fault):
    field = people(3)
    league = play_season(started("league", field), field)
    damage(league)
    with pytest.raises(CommandError):
        call_command("audit", stdout=(out := StringIO()))
    assert f"Competition {league.pk}: " in out.getvalue()
    assert fault in out.getvalue()


@pytest.mark.parametrize("interruption", ["outage", "pause", "both"])
def test_an_outage_or_the_admins_pause_is_nobodys_time_at_the_closing_date(
    time, boss, interruption
):
    league = started("league", people(3))
    match = running(league)[0]
    time.passes(600 * MINUTE)
    step(match)
    time.passes(60 * MINUTE)
    if interruption != "outage":
        club.pause(by=boss, reason="Holiday")
        time.passes(DAY)
    if interruption != "pause":
        time.passes_unserved(3 * DAY)
        outages.beat()
    if interruption != "outage":
        club.resume(by=boss, reason="Back")
    time.passes(MINUTE)
    assert results.time_used(factories.fresh(match), soon()) == [600 * MINUTE, 61 * MINUTE]


def test_on_a_clock_of_hours_a_players_night_is_not_their_time_at_the_closing_date(time):
    league = started("league", people(3), clock=factories.EIGHT_HOURS)
    match = running(league)[0]
    time.passes(7 * 60 * MINUTE)
    step(match)
    time.passes(60 * MINUTE)
    time.passes_unserved(4 * 60 * MINUTE)  # from 20:00, so half of it is night
    outages.beat()
    time.passes(9 * 60 * MINUTE)
    assert results.time_used(factories.fresh(match), soon()) == [420 * MINUTE, 120 * MINUTE]


@pytest.mark.parametrize("hours", HOURS)
@pytest.mark.parametrize("game", ["okiya", "iki"])
def test_a_season_of_hours_is_long_enough_for_two_who_sleep_at_any_times(game, hours):
    league = organise("league", game=game, clock=TimeControl(hours=hours))
    turns = league.terms.rules.turns_in_all(4 if league.at_tables else 2, league.options)
    thought = timedelta(hours=hours) * schedules.SHARE_OF_TIME_USED
    for apart in range(24):
        nights, now = [Night(ZoneInfo("UTC"), starts) for starts in (22, apart)], soon()
        for turn in range(turns):
            now = nights[turn % 2].add_waking_time(now, thought)
        assert now <= soon() + league.length


def test_a_large_league_closes_a_division_at_a_time(time):
    league = started("league", people(9))
    time.passes(league.length)
    assert sweep(league).pairings.filter(outcome="").count() == 6
    assert sweep(league).status == "finished"
    assert not faults()


def test_whoever_is_removed_cannot_join_the_next_season_either():
    field, waiting = people(4), factories.person()
    league = started("league", field, repeats=True)
    services.join(competition_id=league.pk, player=waiting)
    for player in field[0], waiting:
        services.remove(competition_id=league.pk, player_id=player.pk, reason="Rude")
    sweep(league)
    second = play_season(league, field).next
    assert members(second, 1) == set(field[1:])
    for player in field[0], waiting:
        with pytest.raises(NotYours):
            services.join(competition_id=second.pk, player=player)
    assert not faults()


def test_a_leader_who_is_suspended_at_the_end_wins_no_trophy(boss):
    first, second, third = field = people(3)
    league = started("league", field)
    for other in second, third:
        decide(between(league, first, other), field)
    players.suspend(by=boss, player=first, reason="Engine help")
    assert table(play_season(league, field)) == [(second, 1), (third, 0), (first, 2)]
    assert not listings.trophies(first.pk)
    assert not faults()
