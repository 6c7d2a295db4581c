import html
import re
from datetime import UTC, datetime

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts import guests, social
from accounts.models import Notice, User
from accounts.notifications import notices
from tests import factories
from tests.factories import EIGHT_HOURS, SLOW, fresh

pytestmark = pytest.mark.django_db
ONE = "/accounts/preference/"
CHOSEN = {"theme": "dark", "confirm_moves": "on", "time_zone": "Asia/Tokyo"}


def stored(player, *names):
    return User.objects.values_list(*names).get(pk=player.pk)


def test_the_page_saves_every_preference(as_, maple, settings):
    settings.SENDS_MAIL = True
    fields = CHOSEN | {"mailing": "digest", "digest_hour": 6}
    assert "preferences are saved" in as_(maple).post("/accounts/", fields, follow=True).text
    assert stored(maple, *fields) == ("dark", True, "Asia/Tokyo", "digest", 6)
    assert stored(maple, "sound", "hints") == (False, False)


def test_without_mail_its_choices_are_hidden_and_kept(as_, maple):
    assert "digest" not in as_(maple).get("/accounts/").text
    as_(maple).post("/accounts/", CHOSEN | {"mailing": "never"})
    assert stored(maple, "theme", "mailing") == ("dark", "at_once")


def test_the_page_says_why_no_mail_will_come(as_, maple, settings):
    settings.SENDS_MAIL = True
    assert "Add an address" in as_(maple).get("/accounts/").text
    iris = factories.person(email="iris@example.org")
    assert "until your address is verified" in as_(iris).get("/accounts/").text
    EmailAddress.objects.create(user=iris, email=iris.email, verified=True)
    assert "until your address is verified" not in as_(iris).get("/accounts/").text


def test_a_bad_zone_saves_nothing(as_, maple):
    page = as_(maple).post("/accounts/", CHOSEN | {"time_zone": "Mars/Olympus"}).text
    assert "no such time zone" in page
    assert stored(maple, "theme") == ("system",)


def test_a_page_drawn_before_the_zone_was_known_does_not_forget_it(as_):
    player = factories.person(time_zone="Asia/Tokyo")
    as_(player).post("/accounts/", CHOSEN | {"time_zone": ""})
    assert stored(player, "theme", "time_zone") == ("dark", "Asia/Tokyo")


def test_waiting_mail_moves_to_the_new_digest_hour(as_, maple, settings, time):
    settings.SENDS_MAIL = True
    notices.tell(maple, Notice.Kind.YOUR_TURN, "Your turn")
    as_(maple).post("/accounts/", CHOSEN | {"mailing": "digest", "digest_hour": 6})
    assert maple.notices.get().mail_at == datetime(2030, 1, 15, 21, tzinfo=UTC)


def test_a_new_zone_moves_a_warning_out_of_its_night(as_, maple, iris, time):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    as_(maple).post(ONE, {"time_zone": "Asia/Tokyo"})
    assert fresh(match).warn_at == datetime(2030, 1, 17, 12, tzinfo=UTC) != match.warn_at


def test_a_chosen_night_moves_a_warning_out_of_it(as_, maple, iris, time):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    assert match.warn_at == datetime(2030, 1, 17, 21, 36, tzinfo=UTC)
    as_(maple).post("/accounts/", {"theme": "dark", "night_starts": 18})
    assert fresh(match).warn_at == datetime(2030, 1, 17, 17, tzinfo=UTC)


@pytest.mark.parametrize(
    ("clock", "night", "told"),
    [(EIGHT_HOURS, 2, True), (EIGHT_HOURS, 22, False), (SLOW, 2, False)],
)
def test_a_new_night_is_said_not_to_change_running_matches(as_, maple, iris, clock, night, told):
    factories.match(maple, iris, clock=clock)
    chosen = {"theme": "dark", "time_zone": maple.time_zone, "night_starts": night}
    page = as_(maple).post("/accounts/", chosen, follow=True).text
    assert ("Matches that have begun keep your old night hours." in page) == told


@pytest.mark.parametrize(("sent", "kept"), [("0", 0), ("", 22), ("24", 22), ("-1", 22), ("x", 22)])
def test_a_night_starts_at_an_hour_of_the_day(as_, maple, sent, kept):
    as_(maple).post("/accounts/", CHOSEN | {"night_starts": sent})
    assert stored(maple, "night_starts") == (kept,)


@pytest.mark.parametrize("make", [factories.person, guests.create])
def test_a_script_saves_some_and_leaves_the_rest(as_, make):
    player = make()
    sent = {"sound": "false", "confirm_moves": "true", "time_zone": "Asia/Calcutta"}
    assert as_(player).post(ONE, sent | {"is_staff": "true"}).status_code == 204
    assert stored(player, *sent, "hints", "is_staff") == (False, True, "Asia/Calcutta", True, False)


@pytest.mark.parametrize(
    "bad",
    [{"theme": "pink"}, {"sound": "yes"}, {"sound": ""}]
    + [{"time_zone": zone} for zone in ("", "Asia", "../UTC", "localtime", "UTC\0")],
)
def test_a_script_is_refused_a_bad_value(as_, maple, bad):
    assert as_(maple).post(ONE, {"hints": "false"} | bad).status_code == 400
    assert stored(maple, "hints") == (True,)


def test_only_a_players_post_saves(client, as_, maple):
    assert client.post(ONE, {"sound": "false"}).status_code == 403
    assert as_(maple).get(ONE, {"sound": "false"}).status_code == 405


def test_an_old_zone_name_stays_chosen_and_ends_with_the_request(as_):
    page = as_(factories.person(time_zone="Asia/Calcutta")).get("/accounts/").text
    assert 'value="Asia/Calcutta" selected' in page
    assert timezone.get_current_timezone_name() == "UTC"


def test_a_blocked_player_can_be_unblocked(as_, maple, iris, pine):
    social.block(by=maple, player=iris)
    social.block(by=pine, player=maple)
    page = as_(maple).get("/accounts/").text
    assert ("/players/iris/unblock/" in page, "/players/pine/" in page) == (True, False)
    as_(maple).post("/players/iris/unblock/")
    assert "Unblock" not in as_(maple).get("/accounts/").text


def test_a_choice_that_was_also_changed_elsewhere_is_asked_about(as_, maple):
    def save_from(page):
        shown = re.search(r'name="shown_values" value="([^"]*)"', page.text)[1]
        return as_(maple).post("/accounts/", CHOSEN | {"shown_values": html.unescape(shown)})

    stale = as_(maple).get("/accounts/")
    as_(maple).post(ONE, {"theme": "light"})
    asked = save_from(stale)
    assert "changed elsewhere" in asked.text
    assert stored(maple, "theme", "confirm_moves") == ("light", False)
    save_from(asked)
    assert stored(maple, "theme", "confirm_moves") == ("dark", True)


def test_a_new_language_is_confirmed_in_that_language(as_, maple):
    page = as_(maple).post("/accounts/", CHOSEN | {"language": "fr"}, follow=True).text
    assert "Vos préférences sont enregistrées." in page
