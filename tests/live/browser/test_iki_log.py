"""IKI's log and replay in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from games.matches import services
from games.rules.iki.state import Asked
from tests import factories
from tests.games.matches.test_stand_ins import do, table, until
from tests.live.browser.tab import PHONE, act_elsewhere
from tests.live.browser.test_iki import DESK, serious_faults


def with_news():
    """A match in which both players' news holds at least February's Ways of Life."""
    return until(table(2), lambda m: m.load().month == 2 and m.load().asked is Asked.ACTION)


def top_of(element):
    return round(element.bounding_box()["y"])


def test_the_news_opens_at_its_beginning_and_keeps_the_readers_place(visit, site):
    match = with_news()
    waiter = match.mover.opponents[0]
    tab = visit(waiter.player, **DESK)
    tab.page.route("**/iki-record.css", shorten_log)
    tab.go(match).connected()
    assert abs(top_of(tab.find("#news")) - top_of(tab.find("#log"))) <= 1

    act_elsewhere(site, match, match.waiting_for, move="income")
    expect(tab.find("#log .not-yet")).to_be_attached()
    assert abs(top_of(tab.find("#news")) - top_of(tab.find("#log"))) <= 1


def test_after_a_choice_the_log_follows_its_latest_line(visit):
    match = with_news()
    tab = visit(match.waiting_for, **DESK)
    tab.page.route("**/iki-record.css", shorten_log)
    tab.go(match).connected()
    assert tab.find("#log").evaluate("log => log.scrollTop") < 0

    tab.find("#offer-income").click()
    expect(tab.find("#log .not-yet")).to_be_attached()
    assert tab.find("#log").evaluate("log => log.scrollTop") == 0


def shorten_log(route):
    """So that any news is too long for it."""
    route.fulfill(
        body=route.fetch().text() + ".entries { max-height: 40px }", content_type="text/css"
    )


def test_a_line_lights_its_houses_under_the_pointer_or_with_the_focus(visit):
    match = table(2)
    tab = visit(None, match, **DESK)
    drafts = tab.find("#log li", has_text="began with")
    first, second = (each.get_attribute("data-houses") for each in drafts.all())
    drafts.first.hover()
    expect(tab.find("[data-lit]")).to_have_id(f"house-{first}")
    tab.find("#headline").hover()
    expect(tab.find("[data-lit]")).to_have_count(0)
    tab.find("#log").focus()
    for _ in range(3):
        tab.page.keyboard.press("ArrowDown")
    expect(tab.find("[data-lit]")).to_have_id(f"house-{second}")
    assert not serious_faults(tab)


def test_the_news_is_played_on_the_street_and_ends_at_the_present(visit):
    match = with_news()
    tab = visit(match.waiting_for, match, **PHONE).connected()
    tab.find("#play-catch-up").tap()
    tab.button("Pause").tap()
    paused_at = int(tab.find("#table").get_attribute("data-step"))
    assert paused_at < match.steps
    expect(tab.find("#street")).to_be_in_viewport()

    steps = []
    tab.page.on("request", lambda request: steps.extend(re.findall(r"\?step=(\d+)$", request.url)))
    tab.button("Play").click()  # another tap so soon would be a double tap, which counts once
    expect(tab.find(".my-turn")).to_be_attached(timeout=40_000)
    expect(tab.page).to_have_url(re.compile(r"/matches/\d+/$"))
    assert steps == [str(step) for step in range(int(steps[0]), match.steps + 1)]
    assert int(steps[0]) - paused_at in (1, 2)  # one may have been on its way at the pause
    assert factories.fresh(match).steps == match.steps


def test_playing_from_the_log_shows_its_pause_button_and_stops_when_a_step_fails(visit):
    match = with_news()
    # Playwright cannot be relied on to hold the requests of a page that has a service worker.
    tab = visit(match.waiting_for, match, service_workers="block", **DESK).connected()
    held = []
    tab.page.route("**/?step=*", lambda route: held.append(route))
    tab.find("#play-news").click()
    expect(tab.button("Pause")).to_be_in_viewport()
    step = int(tab.find("#table").get_attribute("data-step"))

    tab.until(lambda: held)
    held.pop().abort()
    tab.page.unroute("**/?step=*")
    tab.button("Play").click()
    expect(tab.page).to_have_url(re.compile(rf"\?step={step + 1}$"))


@pytest.mark.parametrize(("screen", "is_over"), [(DESK, False), (DESK, True), (PHONE, True)])
def test_the_replays_buttons_stay_put_and_a_reload_keeps_the_step(visit, screen, is_over):
    match = with_news()
    viewer = match.waiting_for
    if is_over:
        match = do(services.resign, match, 0)
    tab = visit(viewer, match, **screen).connected()
    tab.find("#step-back").hover()  # the page may have scrolled to the cards for hire
    place = tab.find("#step-back").bounding_box()
    for step in range(match.steps - 1, match.steps - 9, -1):
        tab.page.mouse.click(place["x"] + 9, place["y"] + 9)
        expect(tab.page).to_have_url(re.compile(rf"\?step={step}$"))
        assert tab.find("#step-back").bounding_box() == place
    tab.page.reload()
    expect(tab.find("#table")).to_have_attribute("data-step", str(step))
