"""The installed app, its service worker and its notifications."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts import sessions
from accounts.models import Club, PushDevice
from accounts.notifications.push import devices
from tests import factories
from tests.factories import SLOW
from tests.live.browser.tab import PHONE, act_elsewhere, pair
from tests.push_service import keep_awake

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1"
BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 3\r\nConnection: close\r\n\r\n502"
ON = "Notifications are on for this device."
STOPPED = "Notifications have stopped on this device."
KEPT = """async () => {
  const names = await caches.keys();
  const all = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return all.flat().map(({ url }) => url.replace(location.origin, "").replace(/.*\\/(?=.)/, ""));
}"""


def waiting():
    """A player who is awake, their opponent, and a match in which the opponent is to move."""
    player, opponent, match = pair("c4", clock=SLOW)
    return keep_awake(player), opponent, match


def says(tab, sentence):
    expect(tab.page.get_by_text(sentence)).to_be_visible()


def test_a_player_installs_the_site_gets_a_push_and_lands_on_the_board(phone_of):
    player, opponent, match = waiting()
    phone = phone_of(player, "/")
    assert phone.installability_errors() == []
    expect(phone.button("Install")).to_be_visible()
    phone.install()
    phone.turn_on_notifications()

    factories.play(match, "b3")
    title = phone.receive()["title"]
    assert title == f"Your turn against {opponent}"
    assert phone.notifications[0]["sounds"]
    phone.until(lambda: phone.worker.evaluate("self.iconCount") == 1)
    phone.tap_notification(title)
    phone.shows("c4 b3")
    assert (phone.titles, len(phone.context.pages)) == ([], 1)
    phone.until(lambda: phone.page.evaluate("self.iconCount") == 1)
    phone.take("c3")
    phone.until(lambda: phone.page.evaluate("self.iconCount") == 0)

    # A tap on a notice that has been overtaken shows the true board, in the tab that has it open.
    other = phone.new_tab("/ladder/")
    phone.deliver(json.dumps({"title": "Old news", "url": match.get_absolute_url()}))
    phone.until(lambda: phone.titles)
    factories.play(match, "d1 c1 a3 c2")
    phone.tap_notification("Old news")
    phone.shows("c4 b3 c3 d1 c1 a3 c2")
    assert other.page.url.endswith("/ladder/")

    phone.deliver("not JSON")
    phone.until(lambda: "You have a new notification" in phone.titles)


def test_many_turns_are_one_notification_which_goes_once_it_is_stale(phone_of):
    player, opponent, match = waiting()
    phone = phone_of(player, "/accounts/")
    phone.turn_on_notifications()
    tabs = [phone.new_tab(place) for place in ("/", "/ladder/")]
    factories.play(match, "b3")
    phone.receive()
    for _ in range(29):
        factories.match(player, opponent, "", SLOW)
    phone.receive()
    assert [(each["title"], each["sounds"]) for each in phone.notifications] == [
        ("Your turn in 30 matches", False)
    ]
    assert len(phone.subscription.received) == 2

    phone.go("/accounts/")
    says(phone, ON)
    assert phone.titles  # it is still true
    factories.play(match, "c3")
    tabs[0].go("/")
    phone.until(lambda: not phone.titles)


def test_a_lost_subscription_is_replaced_or_said_to_have_stopped(phone_of):
    player, _, _ = waiting()
    phone = phone_of(player, "/accounts/")
    phone.turn_on_notifications()

    def is_in_step():
        held = phone.subscription
        return held and player.push_devices.filter(endpoint=held.endpoint).exists()

    phone.announce_new_subscription()
    assert is_in_step()
    for mishap in (
        phone.replace_subscription,  # without a word to the service worker
        phone.lose_subscription,
        lambda: phone.replace_subscription(key=[4] * 65),  # bound to a key that the site once had
        lambda: player.push_devices.all().delete(),  # as after a 410
    ):
        mishap()
        before = phone.subscription
        phone.go("/accounts/")
        says(phone, ON)
        assert is_in_step()
        assert (phone.subscription is before) == (mishap == phone.replace_subscription)
    phone.button("Send a test").tap()
    assert phone.receive()["title"] == "This is a test"
    says(phone, "Last sent:")

    phone.lose_subscription()
    phone.can_subscribe = False
    for place in "/", "/accounts/":
        says(phone.go(place), STOPPED)
    phone.button("Turn on notifications").tap()
    says(phone, "Notifications could not be turned on.")
    phone.can_subscribe = True
    phone.turn_on_notifications()
    assert is_in_step()

    # A backup from before they were turned on has neither the device nor the session's wish.
    devices.remove(player.push_devices.get())
    says(phone.go("/accounts/"), STOPPED)


def test_removing_this_device_or_logging_out_leaves_nothing_behind(phone_of):
    player, _, match = waiting()
    phone = phone_of(player, "/accounts/")
    phone.turn_on_notifications()
    phone.find("#push-devices .row button").tap()
    says(phone, "Be told on this device")
    assert not phone.subscription

    phone.turn_on_notifications()
    factories.play(match, "b3")
    phone.receive()
    phone.find("main").get_by_role("button", name="Log out").tap()
    phone.until(lambda: not phone.subscription and not phone.titles)
    assert not PushDevice.objects.filter(player=player).exists()
    phone.until(lambda: phone.page.evaluate("self.iconCount") == 0)


def test_a_player_is_told_each_time_that_an_ended_session_took_the_notifications(phone_of, prepare):
    player, opponent, _ = waiting()
    phone = phone_of(player, "/")
    for _ in range(2):
        phone.go("/accounts/").turn_on_notifications()
        sessions.end_all(player)
        phone.go("/")
        phone.until(lambda: not phone.subscription)

        prepare(phone.context, opponent)
        says(phone.go("/accounts/"), "Be told on this device")
        prepare(phone.context, player)
        says(phone.go("/"), STOPPED)
        phone.button("No, thanks").tap()


def test_a_tap_takes_nobody_out_of_a_live_match(phone_of):
    player, opponent, match = waiting()
    live = factories.match(player, opponent, "c4 b3")
    phone = phone_of(player, "/accounts/")
    phone.turn_on_notifications()
    phone.go(live).connected()
    # Only a real tap may open a window. And the page has all the time that it needs to answer.
    phone.worker.evaluate("""() => {
      clients.openWindow = async (url) => (self.opened = url);
      self.setTimeout = () => {};
    }""")
    phone.deliver(json.dumps({"title": "Your turn", "url": match.get_absolute_url()}))
    phone.until(lambda: phone.titles)
    phone.tap_notification("Your turn")
    assert phone.worker.evaluate("self.opened") == phone.url + match.get_absolute_url()
    assert phone.page.url.endswith(live.get_absolute_url())


def test_plain_http_offers_nothing_that_cannot_work(phone_of, site):
    player, _, _ = waiting()
    plain = SimpleNamespace(url=site.url.replace("127.0.0.1", "club.test"))
    phone = phone_of(player, "/", through=plain)
    phone.context.add_cookies([each | {"domain": "club.test"} for each in phone.context.cookies()])
    assert not phone.page.evaluate("isSecureContext")
    says(phone.go("/"), "Their turn")
    expect(phone.find("#app-offer")).to_have_count(0)
    phone.go("/accounts/")
    for part in "#install", "#notifications":
        expect(phone.find(part)).to_contain_text("a secure address (https)")
        expect(phone.find(f"{part} :is(button, input)")).to_have_count(0)


def test_an_iphone_is_given_the_steps_until_it_declines(visit):
    player, _, _ = waiting()
    tab = visit(player, user_agent=IPHONE, **PHONE)
    tab.page.add_init_script("delete window.PushManager; delete window.Notification")
    says(tab.go("/"), "Choose “Add to Home Screen”.")
    expect(tab.button("Turn on notifications")).to_be_hidden()
    tab.button("No, thanks").tap()
    expect(tab.go("/").find("#app-offer")).to_be_hidden()
    says(tab.go("/accounts/"), "gets notifications only in the installed app")
    says(tab, "Choose “Add to Home Screen”.")


def controlled(tab):
    tab.until(lambda: tab.page.evaluate("navigator.serviceWorker.controller !== null"))
    return tab


@pytest.mark.parametrize("answer", [b"", BAD_GATEWAY], ids=["offline", "behind a proxy"])
def test_with_no_connection_no_old_board_is_shown_and_the_page_recovers(visit, network, answer):
    player, _, match = waiting()
    tab = controlled(visit(player, match, through=network))
    assert sorted(tab.page.evaluate(KEPT)) == [
        *["?language=en-gb", "base.css", "logo.svg", "offline.js", "parts.css", "theme.js"]
    ]
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    with network.cut(answer):
        tab.page.reload()
        expect(tab.find("h1")).to_have_text("No connection")
        expect(tab.find("body")).to_have_css("background-color", "rgb(245, 238, 221)")
        assert str(player) not in tab.page.content()
        factories.play(match, "b3")
    tab.shows("c4 b3")


def test_a_new_release_replaces_the_open_page_and_what_is_kept(visit):
    player, _, _ = waiting()
    tab = controlled(visit(player, "/ladder/"))
    come_back = "document.dispatchEvent(new Event('visibilitychange'))"
    with tab.page.expect_response("**/service-worker.js"):
        tab.page.evaluate(come_back)
    [old_cache] = tab.page.evaluate("caches.keys()")
    assert tab.loads == 1

    Club.objects.update_or_create(pk=1, defaults={"name": "Hanami"})  # which changes the worker
    tab.find("meta[name=release]").evaluate("(meta) => (meta.content = 'earlier')")
    tab.page.evaluate(come_back)
    expect(tab.find(".brand")).to_contain_text("Hanami")
    tab.until(lambda: tab.page.evaluate("caches.keys()") == [old_cache.replace("Okiya", "Hanami")])


def test_a_board_that_was_left_open_does_not_count_as_seen(visit, site):
    player, opponent, match = waiting()
    tab = visit(player, match).connected()
    tab.page.evaluate("{ const now = Date.now; Date.now = () => now() + 180000; }")
    act_elsewhere(site, match, opponent, move="b3")
    tab.shows("c4 b3")
    tab.has_been_heard()
    assert not player.notices.get().seen
    tab.page.mouse.move(5, 5)
    tab.until(lambda: player.notices.get().seen)
