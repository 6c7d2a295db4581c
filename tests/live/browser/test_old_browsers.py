"""Browsers that lack something that the site uses."""

import re

from playwright.sync_api import expect

from games.matches.models import Ending
from tests import factories
from tests.live.browser.tab import PHONE, pair
from tests.live.browser.test_iki import start
from tests.live.browser.test_match_layout import IS_ON_TOP


def lacking(tab, feature, nonsense):
    """Chromium cannot switch a feature off, but it knows none by this other name."""

    def rename(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub(feature, nonsense, response.text()))

    tab.page.route("**/*", rename)
    return tab


def without_popovers(tab):
    # A frame from the socket would bring the true name back.
    tab.page.add_init_script("delete window.WebSocket")
    return lacking(tab, "(?<=[pP]op)over(?!s.js)", "under")


def test_the_menu_and_resigning_work_without_popovers(visit):
    opener, _, match = pair("c4 b3")
    tab = without_popovers(visit(opener, **PHONE)).go(match)
    for hidden in "#menu", "#resign", "#old-browser":
        expect(tab.find(hidden)).to_be_hidden()
    tab.button(f"Menu for {opener}").tap()
    expect(tab.link("Profile")).to_be_in_viewport()
    tab.button("Resign").press("Enter")  # the menu lies over it
    expect(tab.find("#menu")).to_be_hidden()
    tab.button("Play on").tap()
    expect(tab.find("#resign")).to_be_hidden()
    tab.button("Resign").tap()
    tab.button("Yes, resign").tap()
    expect(tab.prompt).to_have_text(f"{opener} resigned.")
    assert factories.fresh(match).ending == Ending.RESIGNATION


def test_ikis_panels_work_without_popovers(visit):
    match = start(factories.person(), factories.person())
    tab = without_popovers(visit(match.waiting_for, **PHONE)).go(match)
    expect(tab.find(".reading:visible")).to_have_count(0)
    tab.button("What the symbols mean").first.tap()
    expect(tab.find("#key")).to_be_in_viewport()
    tab.page.keyboard.press("Escape")
    expect(tab.find("#key")).to_be_hidden()
    for thing in tab.find(":is(.thing, .read)[popundertarget]").all()[::4]:
        thing.tap()
        panel = tab.find(".reading:visible")
        expect(panel).to_be_in_viewport(ratio=1)
        assert panel.evaluate(IS_ON_TOP)
        panel.locator(".close").tap()
        expect(panel).to_have_count(0)
    tab.find(".read").first.tap()
    tab.button("Take this card").tap()
    expect(tab.find("#headline")).to_contain_text("Place the")


def test_a_browser_that_is_too_old_is_told_so(visit):
    tab = lacking(visit(None), r":has\(", ":lacks(").go("/")
    expect(tab.page.get_by_text("This browser is too old")).to_be_visible()
