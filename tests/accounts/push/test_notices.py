"""What is pushed, and when. The clock starts at noon."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import Notice, Push, PushDevice, User
from accounts.notifications import notices
from games.competitions import notifications as competitions
from games.lobby import services as lobby
from games.matches import services as matches
from games.matches.tasks import sweep_matches
from games.pages.account.services import save_preferences
from tests import factories
from tests.factories import OPENER_LINE, SLOW
from tests.games.competitions import hosting

pytestmark = pytest.mark.usefixtures("phone")


def turn_for(player, opponent):
    return factories.match(player, opponent, "c4 b3", SLOW)


def test_a_turn_is_pushed_on_a_site_without_mail(phone, maple, iris, wait, settings):
    settings.SENDS_MAIL = False
    save_preferences(player=maple, time_zone="Europe/Paris")
    match = turn_for(maple, iris)
    wait(seconds=9)
    assert phone.messages == []
    wait(seconds=1)
    wait(minutes=5)
    assert phone.messages == [
        {
            "title": "Your turn against iris",
            "body": "Move by Friday 18 January, 13:00.",
            "url": f"/matches/{match.pk}/",
            "tag": "turns",
            "lang": "en-gb",
            "turns": 1,
            "notices": [maple.notices.get().pk],
            "silent": False,
        }
    ]
    assert phone.received[0].headers["TTL"] == "86400"


def test_each_device_gets_it_and_nobody_else(phone, service, maple, iris, as_, wait):
    laptop, theirs = service.subscribe_client(as_(maple)), service.subscribe_client(as_(iris))
    turn_for(maple, iris)
    wait(seconds=10)
    assert phone.titles == laptop.titles == ["Your turn against iris"]
    assert theirs.titles == []


def test_a_turn_that_has_been_seen_is_not_pushed(phone, maple, iris, as_, wait):
    as_(maple).get(turn_for(maple, iris).get_absolute_url())
    wait(seconds=10)
    assert phone.messages == []
    assert not Push.objects.exists()


@pytest.mark.parametrize("moves", [False, True])
def test_a_time_warning_is_pushed_unless_the_move_is_made_elsewhere(
    phone, maple, iris, as_, time, wait, moves
):
    match = turn_for(maple, iris)
    as_(maple).get(match.get_absolute_url())
    time.passes(timedelta(days=2, hours=22))
    sweep_matches()
    as_(maple).get(match.get_absolute_url())  # which a deserted page might have done
    if moves:
        factories.play(match, "c3")
    wait(seconds=10)
    assert phone.titles == ([] if moves else ["Your time is running out against iris"])


@pytest.mark.parametrize("wanted", [True, False])
def test_the_warning_of_several_deadlines_is_a_time_warning(phone, maple, iris, time, wait, wanted):
    save_preferences(player=maple, push_turns=False, push_warnings=wanted)
    for _ in range(3):
        turn_for(maple, iris)
    time.passes(timedelta(days=2, hours=22))
    sweep_matches()
    wait(seconds=10)
    warning = "Your time is running out in 3 matches. Move, or take a vacation"
    pushed = [(each["title"], each["url"]) for each in phone.messages]
    assert pushed == [(warning, reverse("short_of_time"))] * wanted


def test_a_challenge_and_a_result_are_pushed(phone, maple, iris, wait):
    challenge = lobby.challenge(challenger=iris, terms=factories.terms(SLOW), opponents=[maple])
    wait(seconds=3)
    match = factories.match(maple, iris, OPENER_LINE, SLOW)
    wait(seconds=10)
    assert [(each["title"], each["url"]) for each in phone.messages] == [
        ("iris challenges you", challenge.get_absolute_url()),
        ("You won your match against iris", match.get_absolute_url()),
    ]


def test_a_live_match_is_pushed_even_at_night_and_soon_expires(phone, maple, iris, wait):
    wait(hours=11)
    match = matches.start(terms=factories.terms(), players=[maple, iris], await_players=True)
    wait(seconds=3)
    assert phone.titles == ["Your live match against iris is ready. You have a few minutes"]
    assert phone.messages[0]["url"] == match.get_absolute_url()
    assert phone.received[0].headers["TTL"] == "600"


@pytest.mark.parametrize("tell", [competitions.reminder, competitions.league_started])
@pytest.mark.parametrize("wanted", [True, False])
def test_a_competition_that_starts_counts_as_starting(phone, maple, iris, wait, tell, wanted):
    save_preferences(player=maple, push_starts=wanted, push_results=not wanted)
    league = hosting.organise("league", [maple, iris])
    tell(league)
    wait(seconds=10)
    assert [each["url"] for each in phone.messages] == [league.get_absolute_url()] * wanted


@pytest.mark.parametrize("unticked", Push.Kind.values)
def test_a_player_chooses_the_kinds(phone, maples_client, maple, wait, unticked):
    kinds = {
        "turns": "your_turn",
        "warnings": "time_warning",
        "challenges": "challenged",
        "starts": "match_ready",
        "results": "match_over",
        "messages": "announcement",
    }
    for name, kind in kinds.items():
        notices.tell(maple, kind, name)  # also what was waiting already is held back
    ticked = kinds.keys() - {unticked}
    maples_client.post("/accounts/push/kinds/", {f"push_{name}": "on" for name in ticked})
    maple.refresh_from_db()
    notices.tell(maple, kinds[unticked], "later")
    wait(seconds=10)
    assert set(phone.titles) == ticked


def test_a_moderators_words_stay_off_the_lock_screen(phone, maple, wait):
    notices.tell(maple, Notice.Kind.MODERATION, "A warning")
    wait(seconds=10)
    assert phone.messages == []


def test_the_night_is_quiet_and_the_morning_brings_what_still_holds(phone, maple, iris, wait):
    save_preferences(player=maple, time_zone="Asia/Tokyo", night_starts=20)  # it is 21:00 there
    played, *_waiting = (turn_for(maple, iris) for _ in range(3))
    wait(seconds=10)
    factories.play(played, "c3")
    wait(hours=8, minutes=59)
    assert phone.titles == []
    wait(minutes=1)
    assert phone.titles == ["Your turn in 2 matches"]


def test_moving_the_night_releases_what_waited_for_it(phone, maple, iris, wait):
    save_preferences(player=maple, night_starts=10)
    turn_for(maple, iris)
    wait(seconds=10)
    assert phone.titles == []
    save_preferences(player=maple, night_starts=22)
    wait(seconds=2)
    assert phone.titles == ["Your turn against iris"]


def test_thirty_turns_in_a_minute_are_one_push_that_counts_them(phone, maple, iris, wait):
    for _ in range(30):
        factories.match(maple, iris, "", SLOW)
        wait(seconds=2)
    wait(minutes=5)
    [message] = phone.messages
    assert (message["title"], message["turns"]) == ("Your turn in 30 matches", 30)
    assert (message["url"], message["silent"]) == ("/matches/your-turn/", False)


def test_a_turn_soon_after_another_replaces_it_without_a_sound(phone, maple, iris, wait):
    for pause in 30, 600, 10:
        turn_for(maple, iris)
        wait(seconds=10)
        wait(seconds=pause)
    assert [(each["title"], each["silent"]) for each in phone.messages] == [
        ("Your turn against iris", False),
        ("Your turn in 2 matches", True),
        ("Your turn in 3 matches", False),
    ]
    assert len({(each.message["tag"], each.headers["Topic"]) for each in phone.received}) == 1


def test_a_quick_answer_to_a_move_sounds_again(phone, maple, iris, wait):
    match = turn_for(maple, iris)
    wait(seconds=10)
    factories.play(match, "c3 d1")
    wait(seconds=10)
    assert [each["silent"] for each in phone.messages] == [False, False]


def test_a_burst_of_results_is_one_push_and_a_later_one_stands_alone(phone, maple, wait):
    for burst in "abc", "d":
        for letter in burst:
            notices.tell(maple, Notice.Kind.MATCH_OVER, letter, path=f"/{letter}/")
        wait(minutes=5)
    first, second = phone.messages
    assert (first["title"], first["body"], first["url"]) == ("c (and 2 more)", "b\na", "/notices/")
    assert (second["title"], second["url"]) == ("d", "/d/")
    assert first["tag"] != second["tag"]


def test_the_longest_message_fits_every_service(phone, maple, wait):
    for number in range(100):
        notices.tell(maple, "competition", "%(cup)s", path=f"/{number:098}/", cup="🌸" * 500)
    wait(seconds=10)
    assert phone.received[0].size < 2800
    assert phone.titles[0].endswith("🌸…")


def test_a_push_is_in_the_language_of_its_device(phone, service, maple, iris, as_, wait):
    french = service.subscribe_client(as_(maple), accept_language="fr")
    turn_for(maple, iris)
    wait(seconds=10)
    assert phone.titles == ["Your turn against iris"]
    assert french.titles == ["À vous de jouer contre iris"]
    assert french.messages[0]["lang"] == "fr"
    assert "vendredi" in french.messages[0]["body"]


def test_a_push_is_in_the_language_that_its_reader_has_chosen_since(phone, maple, iris, wait):
    User.objects.filter(pk=maple.pk).update(language="fr")
    turn_for(maple, iris)
    wait(seconds=10)
    assert phone.titles == ["À vous de jouer contre iris"]


def test_a_page_learns_which_notifications_still_hold(phone, maples_client, maple, iris, wait):
    played, seen, waiting = (turn_for(maple, iris) for _ in range(3))
    wait(seconds=10)
    factories.play(played, "c3")
    maples_client.get(seen.get_absolute_url())
    holding = maples_client.get("/accounts/push/state/").json()["notices"]
    assert holding == [maple.notices.get(path=waiting.get_absolute_url()).pk]


def test_a_device_that_goes_as_a_move_is_made_fails_nothing(phone, maple, iris, wait):
    turn_for(maple, iris)
    Push.objects.update(device=PushDevice.objects.get().pk + 1)  # checked as the test ends
    wait(seconds=10)
    assert phone.messages == []
