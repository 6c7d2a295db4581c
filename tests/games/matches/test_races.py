"""Real threads, on their own connections, at one match."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.utils import timezone

from accounts.models import Notice
from accounts.tasks import deliver_mail
from games.ladder import elo
from games.ladder.models import Rating
from games.lobby import alerts, attendance, pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.lobby.tasks import sweep_searches
from games.matches import arrivals, deadlines, outages, services
from games.matches.conditional import editing
from games.matches.models import Match
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from okiya_site.common.refusals import Refusal
from tests import factories
from tests.factories import OPENER_LINE, fresh

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*calls):
    """Each call's result, or None if it was refused."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Refusal:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def move(match, cell):
    return partial(
        services.play,
        match_id=match.pk,
        player_id=match.waiting_for_id,
        version=match.version,
        move=cell,
    )


def beat_and_sweep():
    outages.beat()
    sweep_matches()


def test_a_move_sent_four_times_happens_once(maple, iris):
    match = factories.match(maple, iris)
    assert sum(map(bool, at_once(*[move(match, "c4")] * 4))) == 1
    assert match.moves.count() == 1


def test_a_resignation_a_flag_and_the_winning_move_give_one_result(maple, iris, monkeypatch):
    monkeypatch.setattr("games.ladder.early_losses.COUNTED", 99)  # these losses are all early
    for milliseconds in range(0, 40, 2):
        match = factories.match(maple, iris, OPENER_LINE.removesuffix(" c2"))
        deadline = timezone.now() + timedelta(milliseconds=milliseconds)
        Match.objects.filter(pk=match.pk).update(deadline=deadline)
        resign = partial(services.resign, match_id=match.pk, player_id=maple.pk)
        at_once(move(match, "c2"), resign, beat_and_sweep, beat_and_sweep)
        beat_and_sweep()

        ended = fresh(match)
        assert (ended.status, ended.version) == ("finished", match.version + 1)
        assert (ended.seats[0].result == "win") == (ended.moves.count() == 7)
        assert ended.rating_changes.count() == 2
    assert [rating.matches for rating in Rating.objects.all()] == [20, 20]


def test_matches_that_end_together_all_reach_the_ratings(maple, iris):
    almost = OPENER_LINE.removesuffix(" c2")
    matches = [factories.match(*pair, almost) for pair in [(maple, iris), (iris, maple)] * 3]
    assert all(at_once(*(move(match, "c2") for match in matches)))
    for rating in maple.ratings.get(), iris.ratings.get():
        assert rating.matches == 6
        assert rating.points == elo.START + sum(row.change for row in rating.changes.all())


def test_one_of_several_takers_gets_an_open_challenge(maple):
    challenge = lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[None])
    takers = [factories.person() for _ in range(4)]
    taken = at_once(*(partial(lobby.accept, challenge_id=challenge.pk, player=t) for t in takers))
    assert sum(map(bool, taken)) == Match.objects.count() == 1


def test_a_table_that_is_started_twice_joined_and_left_at_once_seats_whom_it_says(
    maple, iris, pine
):
    terms = Terms("iki", {}, factories.SLOW, rated=True)
    code = lobby.challenge(challenger=maple, terms=terms, opponents=[None] * 3).pk
    lobby.accept(challenge_id=code, player=iris)
    start = partial(lobby.start, challenge_id=code, player=maple, bot="Kozo")
    first, second, joined, left = at_once(
        start,
        start,
        partial(lobby.accept, challenge_id=code, player=pine),
        partial(lobby.decline, challenge_id=code, player=iris),
    )
    match = Match.objects.get()
    assert bool(first) != bool(second)
    assert (bool(match.seat_of(pine.pk)), not match.seat_of(iris.pk)) == (bool(joined), bool(left))
    assert match.challenge.seated == [seat.player for seat in match.seats]


def test_two_live_challenges_accepted_together_start_one_match(maple, iris, pine):
    accepts = [
        partial(
            lobby.accept,
            challenge_id=lobby.challenge(
                challenger=maple, terms=factories.terms(), opponents=[p]
            ).pk,
            player=p,
        )
        for p in (iris, pine)
    ]
    assert sum(map(bool, at_once(*accepts))) == Match.objects.count() == 1


def test_both_asking_for_a_rematch_start_one(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    at_once(*(partial(lobby.rematch, match=fresh(match), player=p) for p in (maple, iris)))
    assert Match.objects.playing().count() == 1


def test_withdrawing_a_player_does_not_deadlock_with_an_acceptance():
    for _ in range(15):
        a, b, leaver = (factories.person() for _ in range(3))
        *_, between = (
            lobby.challenge(challenger=one, terms=factories.terms(), opponents=[other])
            for one, other in [(a, leaver), (b, leaver), (a, b)]
        )
        accepted, _ = at_once(
            partial(lobby.accept, challenge_id=between.pk, player=b),
            partial(lobby.withdraw_all, player=leaver),
        )
        assert accepted.match


def test_players_who_queue_together_are_each_paired_once():
    players = [factories.person() for _ in range(6)]
    at_once(*(partial(pairing.join, player=p, preset=PRESETS["okiya-fast"]) for p in players))
    at_once(sweep_searches, sweep_searches)
    assert [player.seats.count() for player in players] == [1] * 6


def test_a_search_that_ends_as_it_is_announced_leaves_no_notice(monkeypatch):
    monkeypatch.setattr("accounts.timezones.Night.covers", lambda *_: False)
    for _ in range(10):
        searcher, told = factories.person(), factories.person(search_alerts=True)
        for pace in "fast", "steady":
            search = pairing.join(player=searcher, preset=PRESETS[f"okiya-{pace}"])
        searcher.searches.update(alert_at=search.created_at)
        at_once(
            partial(alerts.announce, search.pk),
            partial(attendance.hold, searcher.pk),
            partial(pairing.leave_live_queues, player=searcher),
        )
        assert (searcher.searches.count(), told.notices.count()) == (0, 0)


def test_two_workers_over_the_same_rows_send_one_mail_and_give_one_forfeit(
    maple, iris, settings, mailoutbox
):
    settings.SENDS_MAIL = True
    maple.email = EmailAddress.objects.create(
        user=maple, email="m@example.org", verified=True
    ).email
    maple.save()
    match = factories.match(maple, iris, "c4 b3", factories.SLOW)
    Match.objects.update(deadline=timezone.now())
    at_once(beat_and_sweep, beat_and_sweep)
    Notice.objects.update(mail_at=timezone.now())
    at_once(deliver_mail, deliver_mail)
    assert [mail.subject for mail in mailoutbox] == ["Okiya: You lost your match against iris"]
    assert match.rating_changes.count() == 2


def test_two_matches_that_wait_for_one_player_do_not_start_together(maple, iris, pine):
    for other in iris, pine:
        services.start(terms=factories.terms(), players=[maple, other], await_players=True)
    deadlines.see(maple.pk, lasts=arrivals.FETCHED)
    at_once(*(partial(deadlines.see, each.pk, lasts=arrivals.FETCHED) for each in (iris, pine)))
    assert sorted(Match.objects.values_list("awaits_players", flat=True)) == [False, True]


def test_of_matches_that_are_given_up_together_only_three_count(maple, iris):
    begun = [factories.match(maple, iris, "c4 b3") for _ in range(5)]
    at_once(*(partial(services.resign, match_id=each.pk, player_id=iris.pk) for each in begun))
    assert sorted(Rating.objects.values_list("points", "opponents")) == [(1446, 1), (1554, 1)]


def test_a_line_that_races_its_move_is_either_played_or_refused(maple, iris):
    def save(match):
        editing.add(match_id=match.pk, player_id=maple.pk, version=1, line=["b3", "c3"])
        return True

    for _ in range(5):
        match = factories.match(maple, iris, "c4", factories.SLOW)
        was_saved, _played = at_once(partial(save, match), move(match, "b3"))
        assert fresh(match).steps == (3 if was_saved else 2)


def test_two_workers_send_one_warning_and_moves_at_once_take_it_back(maple, iris, time):
    matches = [factories.match(maple, iris, clock=factories.SLOW) for _ in range(4)]
    warnings = maple.notices.filter(kind=Notice.Kind.TIME_WARNING)
    time.passes(timedelta(hours=58))
    at_once(*(partial(deadlines.warn, [match.pk]) for match in matches))
    sweep_matches()  # for any match that another worker held just then
    assert warnings.get().words == {"count": "4"}
    at_once(*(move(match, "c4") for match in matches))
    assert not warnings.exists()
