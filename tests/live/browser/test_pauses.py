"""What an open page shows while the site cannot take a move, and afterwards."""

from datetime import timedelta

import pytest
from django.db import connection
from playwright.sync_api import expect

from tests.live.browser.tab import PHONE, moves_of, pair
from tests.live.test_pauses import site  # noqa: F401
from tests.live.troubles import full_disk, too_many_sockets

# ruff: noqa: F811
pytestmark = pytest.mark.slow
# PostgreSQL's disk is not the web process's own.
TROUBLE = full_disk if connection.vendor == "sqlite" else too_many_sockets


def test_the_page_says_that_play_is_paused_and_then_plays_on(site, visit, network):
    opener, _, match = pair("c4 b3")
    network.carries_websockets = False
    tabs = [visit(opener, match, **PHONE).connected()]
    if TROUBLE is full_disk:
        tabs.append(visit(opener, match, through=network))
    with TROUBLE(site):
        for tab in tabs:
            expect(tab.find("#paused")).to_be_visible()
            tab.take("c3")
            expect(tab.refusal).to_contain_text("could not save that")
            tab.shows("c4 b3")
        faces = [tab.find(".clock.running").inner_text() for tab in tabs]
        pongs = tabs[0].pongs
        tabs[0].until(lambda: tabs[0].pongs > pongs + 3)  # they come a second apart
        assert [tab.find(".clock.running").inner_text() for tab in tabs] == faces
    assert moves_of(match) == "c4 b3"
    for tab in tabs:
        expect(tab.find("#paused")).to_be_hidden()
        tab.shows_true_clock(match)
    tabs[0].take("c3")
    for tab in tabs:
        tab.shows("c4 b3 c3")
        assert tab.loads == 1


def test_an_open_page_keeps_its_time_when_the_servers_clock_is_set(site, visit):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match).connected()
    for hours in -1, 1:
        revision = tab.find("#table").get_attribute("data-revision")
        site.step_clock(timedelta(hours=hours))
        expect(tab.find("#table")).not_to_have_attribute("data-revision", revision)
        assert tab.find(".clock.running").inner_text().startswith(("1:", "2:", "3:"))
    tab.shows_true_clock(match)


def test_a_page_that_hears_nothing_does_not_say_that_time_is_up(site, visit, network):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match, through=network, **PHONE).connected()
    with network.stalled():
        expect(tab.warning).to_be_visible()
        expect(tab.warning).to_contain_text("If the site is down, you lose no time.")
        tab.page.evaluate("const now = Date.now; Date.now = () => now() + 600_000")
        expect(tab.find(".clock.running")).to_have_text("–:––")
