"""A correspondence match that is played wholly from a phone, over a day and a night."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from accounts.models import Push
from tests import factories
from tests.factories import EIGHT_HOURS, fresh
from tests.live.browser.planning import save_line
from tests.live.browser.tab import PHONE
from tests.live.browser.test_nights import TOKYO, in_tokyo

MINUTE = timedelta(minutes=1)


@pytest.fixture(scope="module")
def site(travelling_site):
    return travelling_site


def test_a_player_installs_is_pushed_plans_ahead_and_sleeps(site, phone_of, visit):
    player, friend = factories.person(time_zone=TOKYO.key), factories.person(time_zone=TOKYO.key)
    site.passes_until(in_tokyo(19))
    match = factories.match(friend, player, "", EIGHT_HOURS)
    theirs = visit(friend, match, **PHONE)

    phone = phone_of(player, "/")
    assert phone.installability_errors() == []
    phone.install()
    phone.turn_on_notifications()

    theirs.take("c4")
    title = phone.receive()["title"]
    assert title == f"Your turn against {friend}"
    phone.tap_notification(title)
    phone.shows("c4")
    phone.take("b3")
    phone.shows("c4 b3")
    save_line(phone, "c3 d1")
    phone.go("/ladder/")  # so that the board is not seen

    # The friend plays on after the player's bedtime, and is answered at once.
    site.passes_until(in_tokyo(22) + 30 * MINUTE)
    theirs.take("c3")
    theirs.shows("c4 b3 c3 d1")
    theirs.take("c1")
    theirs.shows("c4 b3 c3 d1 c1")
    site.passes(MINUTE)
    morning = in_tokyo(8)
    waiting = Push.objects.filter(device__player=player, kind=Push.Kind.TURNS)
    phone.until(waiting.filter(due_at=morning).exists)

    site.passes_until(morning - MINUTE)  # nine and a half hours into a turn of eight
    assert fresh(match).is_playing
    assert len(phone.subscription.received) == 1

    site.passes(2 * MINUTE)
    phone.until(lambda: phone.subscription.received[1:])
    message = phone.receive()
    assert message["body"].endswith("16:00.")
    phone.tap_notification(message["title"])
    phone.shows("c4 b3 c3 d1 c1")
    expect(phone.find("#played")).to_contain_text("You took d1")
    phone.take("a3")
    theirs.shows("c4 b3 c3 d1 c1 a3")
