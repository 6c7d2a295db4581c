"""A live match's clocks wait for its players, and nobody is blamed meanwhile."""

from contextlib import nullcontext
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.tasks import deliver_mail
from games.lobby import pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.matches import clocks, outages, services
from games.matches.audit.matches import faults
from games.matches.models import Match, Seat
from games.matches.tasks import play_bot_turn, sweep_matches
from games.matches.terms import Terms, TimeControl
from tests import factories
from tests.factories import LIVE, OPENER_LINE, SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)


def by_name(maker, *others, terms=None):
    made = lobby.challenge(challenger=maker, terms=terms or factories.terms(), opponents=others)
    with factories.loaded_dice() if made.game == "okiya" else nullcontext():
        accepted = [lobby.accept(challenge_id=made.pk, player=p) for p in others if not p.is_bot]
    return accepted[-1].match


def by_link(maker, friend):
    made = lobby.challenge(challenger=maker, terms=factories.terms(), opponents=[None])
    return lobby.accept(challenge_id=made.pk, player=friend).match


def by_rematch(maker, friend):
    last = factories.match(maker, friend, OPENER_LINE)
    return [lobby.rematch(match=last, player=each) for each in (maker, friend)][-1].match


def by_pairing(*players):
    for player in players:
        pairing.join(player=player, preset=PRESETS["okiya-fast"])
    return Match.objects.latest("pk")


@pytest.fixture
def look(as_):
    """`look(match, *players)` reports, as their pages would, that the board is on screen."""

    def report(match, *players, **fields):
        for player in players:
            assert as_(player).post(f"/matches/{match.pk}/seen/", fields).status_code == 204
        return fresh(match)

    return report


@pytest.fixture
def after(time):
    def passed(duration, match):
        time.passes(duration)
        sweep_matches()
        assert list(faults(fresh(match))) == []
        return fresh(match)

    return passed


def told(player):
    return [str(notice) for notice in player.notices.order_by("pk")]


def is_timing_a_first_move(match):
    return not match.awaits_players and match.deadline == timezone.now() + clocks.FIRST_MOVE


def anyone_is_blamed():
    return Seat.objects.exclude(lapsed_at=None).exists()


@pytest.mark.parametrize("way", [by_name, by_link, by_rematch, by_pairing])
def test_the_first_move_is_timed_from_when_everyone_is_at_the_board(way, maple, iris, look, after):
    match = look(way(maple, iris), iris)
    match = after(4 * MINUTE, match)
    assert (match.status, match.to_move is not None) == ("playing", True)
    assert told(maple) == ["Your live match against iris is ready. You have a few minutes"]

    assert is_timing_a_first_move(look(match, iris, maple))
    assert told(maple) == told(iris) == []
    assert after(MINUTE, match).ending == "no_show"
    assert anyone_is_blamed()


def test_the_wait_ends_with_nobody_blamed_and_the_absent_told(maple, iris, as_, look, after):
    match = by_link(maple, iris)
    for _ in range(30):
        assert look(match, iris).is_playing
        match = after(10 * SECOND, match)
    assert (match.status, match.ending, match.ended_by) == ("aborted", "not_begun", None)
    assert not anyone_is_blamed()
    assert told(iris) == []
    assert "was called off while you were away" in as_(maple).get("/ladder/").text
    assert "It counts against nobody." in as_(maple).get(match.get_absolute_url()).text
    assert "called off" not in as_(maple).get("/ladder/").text


@pytest.mark.parametrize("action", ["stop_waiting", "abort"])
@pytest.mark.parametrize("waited", [SECOND, 2 * MINUTE])
def test_whoever_waits_is_told_so_and_may_leave(action, waited, maple, iris, as_, after):
    match = after(waited, by_name(maple, iris))
    page = as_(iris).get(match.get_absolute_url()).text
    assert "Waiting for maple to arrive." in page
    assert "clock running" not in page
    as_(iris).post(f"/matches/{match.pk}/act/", {"action": action})
    assert fresh(match).status == "aborted"
    assert not anyone_is_blamed()
    assert "It does not count against you" in told(maple)[0]


def test_leaving_just_as_the_other_arrives_costs_nothing(maple, iris, as_, look):
    match = look(by_name(maple, iris), maple, iris)
    page = as_(iris).post(f"/matches/{match.pk}/act/", {"action": "stop_waiting"}, follow=True)
    assert "Everyone is here now" in page.text
    assert fresh(match).is_playing


@pytest.mark.parametrize("says_so", [True, False])
def test_someone_who_tired_of_waiting_is_called_back(says_so, maple, iris, look, after):
    match = look(by_name(maple, iris), iris)
    match = look(match, iris, hidden="") if says_so else after(4.5 * MINUTE, match)
    match = look(match, maple)
    assert match.absentees == [match.seat_of(iris.pk)]
    assert "is ready" in told(iris)[0]
    assert after(MINUTE, match).is_playing


def test_fetching_the_page_counts_only_in_a_browser_without_scripts(maple, iris, as_, look, after):
    match = by_name(maple, iris)
    as_(iris).get(match.get_absolute_url())
    hidden_tab = as_(maple)
    hidden_tab.cookies["scripts"] = "1"
    hidden_tab.get(match.get_absolute_url())
    hidden_tab.get(f"/matches/{match.pk}/poll/")
    assert after(MINUTE, match).awaits_players
    assert is_timing_a_first_move(look(match, maple))


def test_a_spectator_stands_in_for_nobody(maple, iris, pine, client, look):
    match = look(by_name(maple, iris), iris, pine)
    client.post(f"/matches/{match.pk}/seen/")
    assert "Waiting for maple" in client.get(match.get_absolute_url()).text
    assert fresh(match).awaits_players


def test_moves_are_accepted_and_cost_no_time_until_both_are_there(maple, iris, look, after):
    match = by_name(maple, iris)
    for move in "c4", "b3":
        match = after(4 * MINUTE, factories.play(match, move))
        assert (match.awaits_players, match.missed_at) == (True, None)
    assert {seat.time_left.total_seconds() for seat in match.seats} == {LIVE.seconds}
    match = factories.play(look(match, iris), "c3")
    assert (match.awaits_players, match.deadline) == (False, timezone.now() + 3 * MINUTE)


def test_it_waits_for_as_long_as_another_match_lasts(maple, iris, pine, as_, look, after):
    other = factories.match(maple, pine, "c4 b3", TimeControl(seconds=3600))
    Match.objects.filter(pk=other.pk).update(missed_at=None)
    match = look(by_name(maple, iris), maple, iris)
    assert "maple to finish another match" in as_(iris).get(match.get_absolute_url()).text
    assert "waits until you are free" in as_(maple).get(other.get_absolute_url()).text
    for _ in range(8):
        match = after(5 * MINUTE, match)
        assert match.awaits_players

    after(4.5 * MINUTE, match)
    services.resign(match_id=other.pk, player_id=pine.pk)
    after(SECOND, match)
    assert told(maple) == ["Your live match against iris is ready. You have a few minutes"]
    assert is_timing_a_first_move(look(after(4 * MINUTE, match), maple, iris))


def test_moving_in_the_new_match_chooses_to_play_both(maple, iris, pine, look):
    factories.match(maple, pine)
    assert is_timing_a_first_move(factories.play(look(by_name(maple, iris), maple, iris), "c4"))


def test_bots_programs_and_correspondence_keep_nobody_busy(maple, iris, pine, look):
    program = factories.person(is_program=True)
    factories.match(maple, factories.bot())
    factories.match(maple, pine, clock=SLOW)
    factories.match(program, iris, rated=False)
    assert is_timing_a_first_move(look(by_name(maple, program), maple, program))


def test_two_that_wait_start_one_after_the_other(maple, iris, pine, look, after):
    first, second = by_name(maple, iris), by_name(maple, pine)
    for match in first, second:
        look(match, maple)
    assert is_timing_a_first_move(look(second, pine))
    assert look(first, iris).awaits_players
    services.resign(match_id=second.pk, player_id=pine.pk)
    assert is_timing_a_first_move(after(SECOND, first))


def test_a_match_against_bots_or_by_correspondence_does_not_wait(maple, iris):
    alone = lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[factories.bot()])
    assert not alone.match.awaits_players
    assert not by_name(maple, iris, terms=factories.terms(SLOW)).awaits_players


def test_a_table_of_four_waits_for_the_last_person(maple, iris, pine, as_, look, after):
    match = by_name(maple, iris, pine, factories.bot("Kozo"), terms=Terms("iki", {}, LIVE, False))
    assert "Waiting for iris and pine" in as_(maple).get(match.get_absolute_url()).text
    while (match := fresh(match)).bot_due_at:
        play_bot_turn(match.pk, match.version)
    assert look(after(3 * MINUTE, match), maple, iris).awaits_players
    assert is_timing_a_first_move(look(match, pine))


def test_a_table_does_not_wait_for_someone_who_has_resigned(maple, iris, pine, look, after):
    match = look(by_name(maple, iris, pine, terms=Terms("iki", {}, LIVE, False)), maple, iris)
    services.resign(match_id=match.pk, player_id=pine.pk)
    match = after(SECOND, match)
    assert (match.is_playing, match.awaits_players, told(pine)) == (True, False, [])


def test_an_outage_is_not_part_of_the_wait(maple, iris, time, after):
    match = after(MINUTE, by_name(maple, iris))
    time.passes_unserved(30 * MINUTE)
    outages.beat()
    assert after(3 * MINUTE, match).is_playing
    assert after(MINUTE, match).ending == "not_begun"


@pytest.mark.parametrize("mailing", ["at_once", "digest"])
def test_only_someone_who_stays_away_is_mailed(mailing, settings, mailoutbox, look, after):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://okiya.test"
    away, here = (
        factories.person(name, email=f"{name}@example.org", mailing=mailing)
        for name in ("away", "here")
    )
    for each in away, here:
        EmailAddress.objects.create(user=each, email=each.email, verified=True, primary=True)
    match = by_link(away, here)
    for _ in range(3):
        look(match, here)
        after(10 * SECOND, match)
        deliver_mail()
        look(match, here, hidden="")
    [mail] = mailoutbox
    assert mail.to == [away.email]
    assert f"https://okiya.test/matches/{match.pk}/" in mail.body


def test_a_player_who_says_that_they_are_away_cannot_play_on_without_a_clock(
    maple, iris, monkeypatch
):
    review = services.review_arrivals

    def review_after_hiding(match_id):
        Seat.objects.filter(player=maple).update(present_until=None)
        review(match_id)

    monkeypatch.setattr(services.moves, "review_arrivals", review_after_hiding)
    match = factories.play(by_name(maple, iris), "c4 b3")
    assert match.awaits_players
    match = factories.play(match, "c3")
    assert (match.awaits_players, match.absentees) == (False, [])
    assert match.deadline == timezone.now() + timedelta(seconds=LIVE.seconds)
    assert not list(faults(match))


def test_a_rated_match_against_a_bot_is_not_left_behind_in_silence(maple, iris, as_, look):
    against_bot = factories.match(maple, factories.bot())
    against_bot.seat_set.update(has_moved=True)
    match = look(by_link(maple, iris), iris)
    assert "against a bot goes on" in as_(maple).get(against_bot.get_absolute_url()).text
    assert "against a bot is still running" in as_(maple).get(match.get_absolute_url()).text
