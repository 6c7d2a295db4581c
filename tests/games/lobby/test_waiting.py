"""A live search goes on while its player does something else, and costs them nothing."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import social
from accounts.consumers import PageConsumer
from games.lobby import attendance, pairing, services
from games.lobby.consumers import SearchingConsumer
from games.lobby.models import Search
from games.lobby.presets import PRESETS
from games.lobby.tasks import sweep_searches
from games.matches import arrivals, deadlines
from games.matches import services as matches
from games.matches.audit.matches import faults
from games.matches.models import Ending, Match, Seat
from games.matches.tasks import play_bot_turn, sweep_matches
from games.pages.inbox import fingerprint_of
from okiya_site import routing
from tests import factories
from tests.factories import fresh

pytestmark = pytest.mark.usefixtures("time")
SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
FAST, STEADY, DAILY = (PRESETS[f"okiya-{name}"] for name in ("fast", "steady", "daily"))
PARTIAL = {"HX-Request": "true"}


def join(player, preset=FAST):
    return pairing.join(player=player, preset=preset)


def paired(*players):
    for player in players:
        join(player)
    return Match.objects.latest("pk")


def arrive(match, *players):
    for player in players:
        deadlines.see(player.pk, match.pk, lasts=arrivals.ON_SCREEN)


@pytest.fixture
def after(time, django_capture_on_commit_callbacks):
    def passed(duration):
        time.passes(duration)
        with django_capture_on_commit_callbacks(execute=True):
            sweep_matches()
            sweep_searches()
        assert [fault for match in Match.objects.all() for fault in faults(match)] == []

    return passed


# Being on the site


def test_every_page_shows_a_live_search_and_can_stop_it(as_, maple):
    client, daily = as_(maple), join(maple, DAILY)
    assert 'id="searching"' not in client.get("/").text
    before = fingerprint_of(maple.pk)
    join(maple), join(maple, STEADY)
    assert fingerprint_of(maple.pk) != before
    against_bot = factories.match(maple, factories.bot(), rated=False).get_absolute_url()
    for path in "/", "/rules/", "/learn/lesson/", "/accounts/", against_bot:
        assert 'id="searching"' in client.get(path).text

    stopped = client.post("/pairing/stop/", headers=PARTIAL)
    assert (stopped.status_code, list(maple.searches.all())) == (204, [daily])
    for page, back in ("/rules/", "/rules/"), ("https://other.test/", "/"):
        assert client.post("/pairing/stop/", headers={"Referer": page}).url == back


def test_the_socket_of_every_page_can_hold_a_search():
    pages = [each for each in routing.CONSUMERS.values() if issubclass(each, PageConsumer)]
    assert all(issubclass(each, SearchingConsumer) for each in pages)


@pytest.mark.parametrize(
    ("seconds", "closed", "is_paired"),
    [(65, False, True), (95, False, False), (5, True, True), (7, True, False)],
)
def test_an_open_socket_holds_a_search(seconds, closed, is_paired, maple, iris, time):
    join(maple)
    attendance.hold(maple.pk)
    if closed:
        attendance.release(maple.pk)
    time.passes(seconds * SECOND)
    join(iris)
    assert Match.objects.exists() == is_paired


def test_a_dead_socket_that_closes_late_brings_no_search_back(maple, time):
    join(maple)
    attendance.hold(maple.pk)
    time.passes(attendance.HELD_FOR)
    attendance.release(maple.pk)
    assert not Search.objects.present().exists()


def test_a_page_without_a_socket_stays_by_fetching_its_inbox(as_, maple, time):
    join(maple)
    time.passes(30 * SECOND)
    assert not Search.objects.present().exists()
    as_(maple).get("/inbox/", headers=PARTIAL)
    assert Search.objects.present().exists()


def test_a_search_ends_a_minute_after_the_last_page_has_closed(maple, after):
    join(maple)
    daily = join(maple, DAILY)
    attendance.hold(maple.pk)
    after(80 * SECOND)
    attendance.release(maple.pk)
    after(59 * SECOND)
    assert maple.searches.count() == 2
    after(SECOND)
    assert (list(maple.searches.all()), maple.notices.count()) == ([daily], 0)
    assert not attendance.hold(maple.pk)


def test_someone_who_has_walked_away_from_an_open_page_is_told_why_it_ended(as_, maple, after):
    join(maple)
    for minute in range(40):
        assert attendance.hold(maple.pk, active=minute == 10)
        after(MINUTE)
    assert not maple.searches.exists()
    assert "you seemed to be away" in as_(maple).get("/").text


def test_a_preset_counts_only_those_whom_the_viewer_could_meet(as_, maple, iris, pine):
    social.block(by=maple, player=pine)
    join(maple)
    own, other, blocked = (as_(each).get("/lobby/").text for each in (maple, iris, pine))
    assert ["1 waiting" in page for page in (own, other, blocked)] == [False, True, False]
    assert ["You are waiting" in page for page in (own, other, blocked)] == [True, False, False]


# An opponent who never comes


def test_whoever_came_in_vain_searches_on_and_nobody_is_blamed(maple, iris, after):
    match = paired(maple, iris)
    arrive(match, iris)
    after(5 * MINUTE + SECOND)
    assert fresh(match).ending == Ending.NOT_BEGUN
    assert [(s.player, s.preset) for s in Search.objects.present()] == [(iris, FAST.slug)]
    assert not Seat.objects.exclude(lapsed_at=None).exists()


def test_calling_the_match_off_starts_no_search(maple, iris, django_capture_on_commit_callbacks):
    match = paired(maple, iris)
    arrive(match, iris)
    with django_capture_on_commit_callbacks(execute=True):
        matches.stop_waiting(match_id=match.pk, player_id=iris.pk)
    assert not Search.objects.waiting().exists()


# Bots


def bot_replies(match):
    play_bot_turn(match.pk, fresh(match).version)


def move(match):
    match = fresh(match)
    return factories.play(match, match.terms.rules.legal_moves(match.load())[0])


def time_left(match):
    return fresh(match).clock.time_left(0, timezone.now())


@pytest.fixture
def against_bot(maple, time):
    """Maple is to move, and has 170 s left."""
    match = factories.match(maple, factories.bot(), "c4", rated=False)
    bot_replies(match)
    time.passes(10 * SECOND)
    return fresh(match)


def test_a_live_match_against_a_bot_is_casual_during_a_search(as_, maple):
    def is_rated(clock):
        terms, bots = factories.terms(clock), [factories.bot()]
        return services.challenge(challenger=maple, terms=terms, opponents=bots).match.rated

    assert is_rated(factories.LIVE)
    join(maple)
    assert (is_rated(factories.LIVE), is_rated(factories.SLOW)) == (False, True)
    assert Search.objects.present().exists()
    assert "to start a rated match" not in as_(maple).get("/").text


def test_the_clock_against_a_bot_stops_until_its_player_is_back(maple, iris, against_bot, after):
    match = paired(maple, iris)
    arrive(against_bot, maple)  # it is still on screen as the call comes
    after(4 * MINUTE)
    arrive(match, maple, iris)
    assert not fresh(match).awaits_players
    move(move(match))
    after(20 * SECOND)
    matches.resign(match_id=match.pk, player_id=iris.pk)
    after(SECOND)
    after(9 * MINUTE)
    assert (time_left(against_bot), maple.notices.count()) == (170 * SECOND, 0)

    arrive(against_bot, maple)
    after(5 * SECOND)
    assert time_left(against_bot) == 165 * SECOND


def test_a_move_that_crosses_the_call_does_not_start_the_clock(maple, iris, against_bot, after):
    paired(maple, iris)
    move(against_bot)
    bot_replies(against_bot)
    after(4 * MINUTE)
    assert (fresh(against_bot).steps, time_left(against_bot)) == (4, 170 * SECOND)


def test_a_call_that_comes_while_the_bot_thinks_stops_the_clock_too(maple, iris, after):
    against_bot = factories.match(maple, factories.bot(), "c4", rated=False)
    paired(maple, iris)
    bot_replies(against_bot)
    after(4 * MINUTE)
    assert time_left(against_bot) == 180 * SECOND


def test_a_bot_that_is_never_returned_to_has_not_won(as_, maple, iris, against_bot, after):
    match = paired(maple, iris)
    matches.stop_waiting(match_id=match.pk, player_id=maple.pk)
    after(SECOND)
    after(11 * MINUTE)
    assert fresh(against_bot).ending == Ending.NOT_BEGUN
    assert not maple.notices.exists()
    assert "stopped for another match" in as_(maple).get(against_bot.get_absolute_url()).text


def test_a_search_is_no_way_out_of_a_rated_match_or_one_against_a_person(maple, iris, pine):
    others = factories.match(maple, factories.bot()), factories.match(maple, pine, rated=False)
    paired(maple, iris)
    assert not any(fresh(each).awaits_players for each in others)
