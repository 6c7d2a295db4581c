"""Matches with turns of some hours. The `time` fixture begins at noon, UTC."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Club
from games.ladder import standings
from games.lobby import services as lobby
from games.lobby.models import Challenge
from games.matches import deadlines, outages, personal, services
from games.matches.models import Ending, Heartbeat, Match
from games.matches.tasks import sweep_matches, sweep_vacations
from games.matches.terms import TimeControl
from games.moderation.services import results
from games.pages import running
from games.pages.account.services import save_preferences
from games.pages.inbox import Inbox
from okiya_site.common.refusals import Invalid
from tests import factories
from tests.factories import EIGHT_HOURS, OPENER_LINE, fresh

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def on(day, hour, minute=0):
    return datetime(2030, 1, day, hour, minute, tzinfo=UTC)


@pytest.fixture
def until(time):
    def passes(moment):
        time.passes(moment - timezone.now())
        sweep_vacations()
        sweep_matches()

    return passes


@pytest.fixture
def match(maple, iris, until):
    """It is 20:00 and maple's turn, so two hours count today and six tomorrow."""
    until(on(15, 20))
    return factories.match(maple, iris, "c4 b3", EIGHT_HOURS)


@pytest.mark.parametrize(
    "clock",
    [
        {"hours": 6},
        {"hours": 24},
        {"hours": -8},
        {"hours": 8, "days": 1},
        {"hours": 8, "seconds": 60},
    ],
)
def test_other_hours_and_mixed_clocks_are_refused(clock):
    with pytest.raises(Invalid):
        TimeControl(**clock).check()


def test_a_player_sleeps_without_losing_and_loses_when_the_waking_hours_are_up(match, maple, until):
    assert match.deadline == on(16, 14)
    until(on(16, 11, 59))
    assert not maple.notices.filter(kind="time_warning")
    until(on(16, 12))
    assert maple.notices.get(kind="time_warning").deadline == on(16, 14)
    until(on(16, 13, 59))
    assert fresh(match).is_playing
    until(on(16, 14, 1))
    assert (fresh(match).ending, fresh(match).ended_by) == (Ending.TIME, 0)


def test_a_first_move_has_its_night_too(maple, iris, until):
    until(on(15, 23))
    match = factories.match(maple, iris, clock=TimeControl(hours=4))
    assert match.deadline == on(16, 12)
    until(on(16, 12, 1))
    assert fresh(match).ending == Ending.NO_SHOW


def test_each_seat_has_its_own_night_in_every_game_of_a_match(maple, time):
    tokyo = factories.person(time_zone="Asia/Tokyo", night_starts=23)  # from 14:00 UTC
    match = factories.match(maple, tokyo, "c4", EIGHT_HOURS, format="pair")
    assert match.deadline == on(16, 6)
    match = factories.play(match, OPENER_LINE.removeprefix("c4"))
    assert (match.waiting_for, match.deadline.replace(second=0)) == (tokyo, on(16, 6))


def test_a_new_zone_or_night_buys_no_time_but_is_kept_free_of_warnings(match, maple, iris):
    save_preferences(player=maple, time_zone="Asia/Tokyo", night_starts=20)  # 11:00 to 21:00 UTC
    assert (fresh(match).deadline, fresh(match).warn_at) == (on(16, 14), on(16, 10))
    assert factories.play(match, "c3 d1").deadline == on(16, 14)
    assert factories.match(maple, iris, clock=EIGHT_HOURS).deadline == on(16, 5)


def test_a_vacation_keeps_the_waking_time_that_was_left(match, maple, until):
    until(on(15, 21))
    deadlines.start_vacation(player=maple, days=2)
    assert (fresh(match).deadline, fresh(match).time_left) == (None, 7 * HOUR)
    until(on(17, 21))
    assert fresh(match).deadline == on(18, 14)


def test_a_pause_within_a_night_changes_nothing(match, until):
    for paused, moment in (True, on(15, 23)), (False, on(16, 5)):
        Club.objects.update_or_create(pk=Club.get().pk, defaults={"correspondence_paused": paused})
        until(moment)
        assert fresh(match).stopped == paused
    assert fresh(match).deadline == on(16, 14)


@pytest.mark.parametrize("away", [False, True])
def test_a_moderators_day_is_one_day_whether_or_not_the_clock_runs(match, maple, away):
    if away:
        deadlines.start_vacation(player=maple, days=1)
    admin = factories.person(is_staff=True, is_superuser=True)
    results.extend_deadline(by=admin, match=match, reason="Ill", days=2)
    deadlines.end_vacation(player=maple)
    assert fresh(match).deadline == on(18, 14)


@pytest.mark.parametrize("gap", [5 * MINUTE, 3 * HOUR, 11 * HOUR, 50 * HOUR, -MINUTE, -7 * HOUR])
def test_an_outage_or_a_step_of_the_clock_leaves_everyone_their_waking_time(iris, time, gap):
    players = [factories.person(night_starts=n, time_zone="Asia/Kolkata") for n in range(0, 24, 3)]
    matches = [factories.match(each, iris, "c4 b3", EIGHT_HOURS) for each in players]
    time.passes(2 * HOUR)
    before = [fresh(match).time_left for match in matches]
    time.passes_unserved(gap)
    outages.beat()
    sweep_matches()
    assert [fresh(match).time_left for match in matches] == before
    for match in map(fresh, matches):  # a warning that is too early is put off when it falls due
        assert match.mover.night.waking_time(match.warn_at, match.deadline) >= 2 * HOUR


def test_a_turn_that_began_in_an_outage_starts_afresh(maple, time, until):
    until(on(15, 20))
    match = factories.match(maple, factories.bot(), "c4", EIGHT_HOURS)
    time.passes_unserved(HOUR)
    services.play_for_bot(match_id=match.pk, version=match.version, moves=["b3"])
    time.passes_unserved(2 * HOUR)
    outages.beat()
    assert fresh(match).deadline == on(16, 16)


def test_an_outage_takes_as_many_statements_for_many_matches_as_for_one(match, maple, iris, time):
    def statements():
        time.passes_unserved(3 * HOUR)
        with CaptureQueriesContext(connection) as queries:
            outages.beat()
        return len(queries)

    few = statements()
    for _ in range(10):
        factories.match(maple, iris, clock=EIGHT_HOURS)
    assert statements() == few


def test_a_stall_gives_back_only_waking_time(match, time):
    time.passes(7 * HOUR)
    Heartbeat.objects.create(source=f"match {match.pk}", at=on(15, 21))
    sweep_matches()
    assert fresh(match).deadline == on(16, 15)


def test_it_is_correspondence_wherever_that_is_asked(match, maple, iris, rf):
    ladder = match.terms.ladder
    assert ladder.slug == "okiya-correspondence"
    assert not Match.objects.live()
    assert [*Match.objects.waiting_for(maple.pk)] == [*running.your_turn(maple.pk)] == [match]
    assert ([*running.your_turn(iris.pk)], [*running.their_turn(iris.pk)]) == ([], [match])
    request = rf.get("/")
    request.user = maple
    assert (Inbox(request).turns, Inbox(request).live_match) == (1, None)
    rating = factories.rating(maple, 1500, ladder=ladder.slug)
    assert [*standings.standings(ladder)] == [rating]


def test_a_seats_night_is_exported_to_its_player_alone_and_erased(maple, time):
    tokyo = factories.person(time_zone="Asia/Tokyo", night_starts=1)
    match = factories.match(maple, tokyo, clock=EIGHT_HOURS)
    [own], [other] = (personal.export(player)["matches"] for player in (tokyo, maple))
    assert (own["clock_hours"], own["night_zone"], own["night_starts"]) == (8, "Asia/Tokyo", 1)
    assert "Tokyo" not in str(other)
    personal.erase(tokyo)
    assert fresh(match).seats[1].night is None


def test_the_page_says_whose_deadline_it_is_and_tells_only_players_of_nights(
    as_, client, maple, until
):
    tokyo = factories.person("tokyo", time_zone="Asia/Tokyo", night_starts=23)
    address = factories.match(maple, tokyo, "c4", EIGHT_HOURS).get_absolute_url()
    until(on(15, 15))
    own, other, public = (each.get(address).text for each in (as_(tokyo), as_(maple), client))
    assert "You must move by Wed 16 Jan, 15:00 JST." in own
    assert "Your clock stops from 23:00 to 09:00." in own
    assert "tokyo must move by Wed 16 Jan, 06:00 UTC." in other
    assert "tokyo’s clock stops from 14:00 to 00:00, your time." in other
    assert all('"left">6 h<' in page and "running asleep" in page for page in (own, other, public))
    assert not any(word in other + public for word in ("Asia/", "JST"))
    assert not any(word in public for word in ("stops from", "data-nights"))


def test_a_challenge_from_the_form_its_match_and_its_rematch_keep_the_clock(as_, maple, iris, time):
    fields = {"against": "anyone", "pace": "correspondence", "days": "4h"}
    as_(maple).post("/play/", fields)
    time.passes(HOUR)  # a live one would have left the lobby
    assert "4 hours a turn" in as_(iris).get("/lobby/").text
    lobby.accept(challenge_id=Challenge.objects.get().pk, player=iris)
    first = Match.objects.get()
    services.resign(match_id=first.pk, player_id=iris.pk)
    save_preferences(player=iris, night_starts=3)
    for player in maple, iris:
        as_(player).post(f"/matches/{first.pk}/rematch/")
    rematch = Match.objects.playing().get()
    assert rematch.terms.time_control == TimeControl(hours=4)
    assert rematch.seat_of(iris.pk).night.starts == 3


@pytest.mark.parametrize(("cookie", "zone"), [("Asia/Tokyo", "Asia/Tokyo"), ("../x", "UTC")])
def test_a_visitors_first_match_has_the_night_of_their_browsers_zone(db, client, cookie, zone):
    client.cookies["zone"] = cookie
    client.post("/play/", {"bot": "Koi", "pace": "correspondence", "days": "8h"})
    assert [seat.night_zone for seat in Match.objects.get().people] == [zone]
