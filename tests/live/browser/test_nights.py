"""Turns of hours on a phone, with the server's clock moved on."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts import timezones
from games.lobby import services as lobby
from games.matches import vacations
from games.matches.models import Match
from tests import factories
from tests.factories import EIGHT_HOURS, fresh
from tests.live.browser.tab import PHONE

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.fixture(scope="module")
def site(travelling_site):
    return travelling_site


def in_tokyo(hour):
    return timezones.next_morning(timezone.now(), TOKYO, hour)


def test_a_player_sleeps_through_eight_hours_and_loses_only_when_awake(site, visit):
    sleeper = factories.person(time_zone=TOKYO.key)
    tab = visit(sleeper, "/accounts/", **PHONE)
    tab.page.get_by_label("Your night").select_option("23:00–09:00")
    tab.button("Save preferences").click()
    expect(tab.find("main")).to_contain_text("preferences are saved")
    sleeper.refresh_from_db()
    site.passes_until(in_tokyo(21))
    match = factories.match(sleeper, factories.person(), "c4 b3", EIGHT_HOURS)
    clock, moon = tab.go(match).find(".clock.running .left"), tab.find(".clock .night")
    expect(tab.find(".controls")).to_contain_text(
        "15:00 JST. Your clock stops from 23:00 to 09:00."
    )
    expect(clock).to_have_text("8 h")
    expect(moon).to_be_hidden()

    site.passes_until(in_tokyo(6))  # nine hours later, on a page that has stayed open
    expect(clock).to_have_text("6 h")
    expect(moon).to_be_visible()
    assert fresh(match).is_playing
    assert not sleeper.notices.filter(kind="time_warning")

    site.passes_until(in_tokyo(13) + 30 * MINUTE)
    expect(clock).to_have_text("1 h 30 min")
    expect(moon).to_be_hidden()
    tab.until(sleeper.notices.filter(kind="time_warning").exists)
    assert fresh(match).is_playing

    site.passes_until(in_tokyo(15) + MINUTE)
    expect(tab.prompt).to_contain_text(f"{sleeper} ran out of time.")


def test_one_tap_on_a_warning_saves_several_matches(site, visit):
    player = factories.person(time_zone=TOKYO.key)
    site.passes_until(in_tokyo(9))
    matches = [factories.match(player, factories.person(), "c4 b3", EIGHT_HOURS) for _ in range(3)]
    site.passes(7 * HOUR)
    tab = visit(player, **PHONE)
    tab.until(player.notices.filter(kind="time_warning").exists)
    tab.go("/notices/").link(
        "Your time is running out in 3 matches. Move, or take a vacation"
    ).click()
    tab.button("Take 3 days of vacation").dblclick()
    expect(tab.find("main")).to_contain_text("Your vacation has begun.")
    assert vacations.under_way().filter(player=player).count() == 1
    assert all(fresh(match).stopped for match in matches)


def test_a_visitor_who_accepts_a_link_gets_their_own_night(visit):
    terms = factories.terms(EIGHT_HOURS, rated=False)
    challenge = lobby.challenge(challenger=factories.person(), terms=terms, opponents=[None])
    tab = visit(None, challenge, timezone_id=TOKYO.key, **PHONE)
    tab.find("main .primary").click()
    [guest] = (seat for seat in Match.objects.get(pk=tab.match_id).seats if seat.player.is_guest)
    assert guest.night.zone == TOKYO
