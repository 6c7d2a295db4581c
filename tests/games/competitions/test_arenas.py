import pytest

from accounts import social
from games.competitions import arenas, listings, services
from games.competitions.waiting import wait_of
from games.lobby import playban
from games.matches import arrivals, deadlines, outages
from games.matches import services as matches
from games.matches.tasks import sweep_matches
from okiya_site.common.refusals import NotYours, TooLate
from tests import factories
from tests.games.competitions.hosting import (
    MINUTE,
    SECOND,
    between,
    decide,
    faults,
    fresh,
    here,
    organise,
    people,
    running,
    seated,
    soon,
    started,
    sweep,
    table,
    told,
)
from tests.games.matches.test_stand_ins import step

pytestmark = pytest.mark.usefixtures("time")


def come(match, *players):
    for player in players:
        deadlines.see(player.pk, match.pk, lasts=arrivals.FETCHED)


def finish(arena, match, order, time):
    """End the match, and let its players get their breath back."""
    decide(factories.fresh(match), order)
    sweep(arena)
    time.passes(arenas.BREATHER)


def words(arena, player):
    return wait_of(fresh(arena), arena.entrant(player.pk)).words


def test_it_starts_by_itself_after_a_reminder_and_can_be_entered_late(time):
    early, late = people(2)
    arena = organise("arena", [early], starts_at=soon(hours=1))
    time.passes(45 * MINUTE)
    sweep(arena)
    assert told(early) == [f"{arena} starts in a few minutes"]
    time.passes(15 * MINUTE)
    assert sweep(arena).ends_at == soon(minutes=60)
    assert told(early) == [f"{arena} has begun. Open its page to get an opponent"]
    time.passes(10 * SECOND)
    here(arena, [early])
    assert words(arena, early).startswith("No opponent is free yet")
    services.join(competition_id=arena.pk, player=late)
    assert [seated(match) for match in running(sweep(arena))] == [{early, late}]


def test_two_who_are_free_while_others_play_are_told_why_they_wait_and_then_paired(time):
    field = people(4)
    arena = here(started("arena", field), field)
    first, second = running(arena)
    come(second, *seated(second))
    finish(arena, first, field, time)
    time.passes(10 * SECOND)
    assert running(here(arena, field)) == [second]
    assert words(arena, first.seats[0].player).startswith("Only a recent opponent is free")
    time.passes(20 * SECOND)
    again = running(here(arena, field))[-1]
    assert [seat.player for seat in again.seats] == [seat.player for seat in first.seats][::-1]


def test_a_crowd_is_called_only_as_fast_as_it_reaches_its_boards(time):
    field, most = people(40), arenas.MOST_ON_THEIR_WAY
    arena = here(started("arena", field), field)
    assert len(running(sweep(arena))) == most
    for match in running(arena)[:2]:
        come(match, *seated(match))
    assert len(running(sweep(arena))) == most + 2
    time.passes(arenas.ON_THEIR_WAY_FOR + SECOND)  # so those who do not come hold nobody up
    assert len(running(here(arena, field))) == 2 * most + 2


def test_those_who_have_closed_the_page_are_not_paired_and_stall_nobody(time):
    closed, crashed, *present = people(4)
    arena = organise("arena", [closed, crashed, *present])
    time.passes(16 * SECOND)
    arenas.attend(arena, closed.pk)
    arenas.look_away(arena.pk, closed.pk)
    services.start(competition_id=arena.pk, by=arena.organiser)
    for _ in range(2):  # the second time at once, because only these two are active
        (match,) = running(here(arena, present))
        assert seated(match) == set(present)
        finish(arena, match, present, time)


def test_in_an_arena_of_three_nobody_sits_out_twice_running(time):
    field = people(3)
    arena, sitters = started("arena", field), []
    for _ in range(9):
        (match,) = running(here(arena, field))
        sitters += set(field) - seated(match)
        time.passes(20 * SECOND)
        finish(arena, match, field, time)
    assert sitters == sitters[:3] * 3
    assert set(sitters) == set(field)
    assert table(arena) == list(zip(field, [6, 3, 0], strict=True))
    assert not faults()


@pytest.mark.parametrize("absent", [0, 1])
def test_a_no_show_is_called_loses_and_is_paused(time, absent):
    field = people(2)
    arena = here(started("arena", field), field)
    (match,) = running(arena)
    away, waiting = match.seats[absent].player, match.seats[1 - absent].player
    assert told(away)[-1] == f"Your match against {waiting} is ready. Come now, or you lose it"
    come(match, waiting)
    time.passes(61 * SECOND)
    sweep_matches()
    assert table(sweep(arena)) == [(waiting, 1), (away, 0)]
    assert "so you are paused" in told(away)[-1]
    time.passes(arenas.BREATHER)
    assert not running(here(arena, field))
    assert words(arena, away) == "You are taking a break. Resume to get an opponent."
    services.join(competition_id=arena.pk, player=away)
    assert running(sweep(arena))
    assert not faults()


def test_if_nobody_comes_nobody_scores_and_both_are_paused(time):
    field = people(2)
    arena = here(started("arena", field), field)
    time.passes(61 * SECOND)
    sweep_matches()
    assert {(e.points, e.state) for e in sweep(arena).entrants.all()} == {(0, "paused")}
    assert not playban.current_of_each([player.pk for player in field])
    assert not faults()


@pytest.mark.parametrize("game", ["okiya", "iki"])
def test_leaving_and_joining_again_earns_no_points(time, game):
    restless, other = field = people(2)
    arena = started("arena", field, game=game)
    for _ in range(3):
        (match,) = running(here(arena, field))
        for _ in range(3):
            services.leave(competition_id=arena.pk, player=restless)
            services.join(competition_id=arena.pk, player=restless)
        assert running(here(arena, field)) == [match]
        finish(arena, match, [other, restless], time)
    assert table(arena) == [(other, 3 if game == "okiya" else 24), (restless, 0)]
    assert not faults()


def test_the_match_that_is_running_when_time_is_up_decides(time):
    one, other = field = people(2)
    arena = started("arena", field, minutes=10)
    time.passes(8 * MINUTE + 50 * SECOND)
    (match,) = running(here(arena, field))
    come(match, *field)
    step(step(match))
    time.passes(71 * SECOND)
    assert sweep(arena).is_running
    assert not listings.trophies(other.pk)
    with pytest.raises(TooLate):
        services.join(competition_id=arena.pk, player=factories.person())
    decide(match, [other, one])
    assert here(arena, field).status == "finished"
    assert listings.trophies(other.pk)
    assert not running(arena)


def test_nobody_is_paired_in_the_last_minute(time):
    field = people(2)
    arena = started("arena", field)
    time.passes(59 * MINUTE)
    assert not running(here(arena, field))
    assert words(arena, field[0]).startswith("No new matches will start")


def test_players_who_have_blocked_each_other_are_never_paired(time):
    one, other = field = people(2)
    social.block(by=other, player=one)
    arena = started("arena", field)
    time.passes(5 * MINUTE)
    assert not running(here(arena, field))
    assert words(arena, one).startswith("No opponent is free yet")


def test_whoever_is_in_another_live_match_is_not_paired(time):
    busy, _other = field = people(2)
    elsewhere = factories.match(busy, factories.person())
    arena = started("arena", field)
    time.passes(10 * SECOND)
    assert not running(here(arena, field))
    assert words(arena, busy) == "You will get an opponent when your other live match has ended."
    matches.resign(match_id=elsewhere.pk, player_id=busy.pk)
    assert running(sweep(arena))


def test_an_iki_arena_seats_threes_and_fours_and_goes_on_without_a_no_show(time):
    field = people(7)
    arena = here(started("arena", field, game="iki"), field)
    four, three = running(arena)
    assert (len(four.seats), len(three.seats)) == (4, 3)
    away, *others = (seat.player for seat in four.seats)
    come(four, *others)
    time.passes(61 * SECOND)
    sweep_matches()
    four = factories.fresh(four)
    assert (four.is_playing, four.awaits_players, four.seats[0].left_by) == (True, False, "no_show")
    assert words(arena, away).startswith("You will get a new match when the one")


def off_for(duration, time):
    time.passes_unserved(duration)
    outages.beat()


def test_an_outage_across_the_start_makes_it_start_late_with_its_whole_length(time):
    field = people(2)
    arena = organise("arena", field, starts_at=soon(minutes=1))
    time.passes_unserved(21 * MINUTE)
    assert sweep(arena).is_open  # a worker alone starts nothing
    outages.beat()
    assert sweep(arena).ends_at == soon(minutes=60)
    assert "has begun late, because the site was down" in told(field[0])[-1]
    assert not running(arena)


def test_an_outage_during_it_extends_it_and_makes_nobody_a_no_show(time):
    field = people(2)
    arena = here(started("arena", field), field)
    come(between(arena, *field), field[0])
    off_for(10 * MINUTE, time)
    assert sweep(arena).ends_at == arena.ends_at + 10 * MINUTE
    assert told(field[0])[-1] == f"The site was down, so {arena} has been extended by 10 min"
    time.passes(61 * SECOND)
    sweep_matches()
    assert between(arena, *field).ending == "not_begun"
    assert {(e.points, e.state) for e in sweep(arena).entrants.all()} == {(0, "entered")}
    assert not faults()


@pytest.mark.parametrize("starts_in", [0, 5])
def test_a_long_outage_calls_it_off(time, starts_in):
    field = people(2)
    arena = sweep(organise("arena", field, starts_at=soon(minutes=starts_in)))
    off_for(120 * MINUTE, time)
    assert sweep(arena).status == "cancelled"
    assert f"{arena} was called off, because the site was down for too long" in told(field[0])


def test_no_shows_gain_nothing_when_the_one_who_came_has_left(time):
    field = people(3)
    arena = here(started("arena", field, game="iki"), field)
    matches.resign(match_id=running(arena)[0].pk, player_id=field[0].pk)
    time.passes(61 * SECOND)
    sweep_matches()
    assert not running(arena)
    assert {points for _, points in table(sweep(arena))} == {0}


def test_an_arena_follows_a_system_clock_that_is_set_back(time):
    arena = started("arena", people(2))
    time.passes(10 * MINUTE)
    off_for(-5 * MINUTE, time)
    assert sweep(arena).ends_at == soon(minutes=50)


def test_whoever_is_removed_before_the_start_cannot_enter_late():
    removed, other = field = people(2)
    arena = organise("arena", field)
    services.remove(competition_id=arena.pk, player_id=removed.pk, reason="Rude")
    services.start(competition_id=arena.pk, by=arena.organiser)
    with pytest.raises(NotYours):
        services.join(competition_id=arena.pk, player=removed)
    assert table(arena) == [(other, 0)]
    assert not faults()
