from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.matches import outages
from tests import factories
from tests.live.browser.tab import act_elsewhere, moves_of, pair
from tests.servers import eventually


@pytest.mark.slow
def test_a_stalled_page_warns_and_then_catches_up(site, visit, network):
    opener, answerer, match = pair("c4 b3")
    tab = visit(answerer, match, through=network).connected()
    with network.stalled():
        act_elsewhere(site, match, opener, move="c3")
        expect(tab.warning).to_be_visible()
        tab.shows("c4 b3")
    tab.shows("c4 b3 c3")
    expect(tab.warning).to_be_hidden()
    tab.shows_true_clock(match)
    assert tab.loads == 1


def test_a_move_made_offline_is_taken_back_and_can_be_made_again(visit):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match).connected()
    tab.page.context.set_offline(True)
    expect(tab.warning).to_be_visible()
    tab.take("c3")
    expect(tab.refusal).to_contain_text("The server did not answer")
    tab.shows("c4 b3")

    tab.pongs = 0
    tab.page.context.set_offline(False)
    expect(tab.connected().warning).to_be_hidden()
    assert moves_of(match) == "c4 b3"
    tab.take("c3")
    tab.shows("c4 b3 c3")


def test_a_move_that_arrives_after_it_was_given_up_is_played_once(visit, network):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match, through=network).connected()
    with network.stalled():
        tab.take("c3")
        expect(tab.refusal).to_contain_text("The server did not answer")
        tab.shows("c4 b3")
    tab.shows("c4 b3 c3")
    assert moves_of(match) == "c4 b3 c3"


def test_the_page_reconnects_however_the_server_closes(site, visit, network):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match, through=network).connected()
    for code, move in (1000, "c3"), (1001, "d1"), (1011, "c1"):
        with tab.page.expect_websocket():
            network.close_websockets(code)
        tab.pongs = 0
        tab.connected()
        act_elsewhere(site, match, factories.fresh(match).waiting_for, move=move)
        tab.shows(moves_of(match))
        expect(tab.warning).to_be_hidden()
    assert tab.loads == 1


@pytest.mark.parametrize("minutes", [-5, 5])
def test_the_clock_is_true_on_a_slow_line_to_a_device_with_the_wrong_time(visit, network, minutes):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, through=network)
    tab.page.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {minutes}*6e4 }}")
    network.delay = 0.3
    tab.go(match).connected().shows_true_clock(match)


@pytest.mark.parametrize("ending", ["stop", "kill"])
@pytest.mark.slow
def test_a_restart_costs_neither_the_pages_nor_the_clock(site, visit, ending):
    opener, answerer, match = pair("c4 b3")
    tabs = [visit(player, match).connected() for player in (opener, answerer)]
    getattr(site, ending)()
    down_at = timezone.now()
    try:
        for tab in tabs:
            expect(tab.warning).to_be_visible()
        eventually(lambda: timezone.now() - outages.last() > timedelta(seconds=2))
    finally:
        outage = timezone.now() - down_at
        site.start()

    eventually(lambda: factories.fresh(match).deadline >= match.deadline + outage)
    for tab in tabs:
        expect(tab.warning).to_be_hidden()
        tab.shows_true_clock(match)
    tabs[0].take("c3")
    for tab in tabs:
        tab.shows("c4 b3 c3")
        assert tab.loads == 1


def test_a_match_plays_without_websockets(visit, network):
    opener, answerer, match = pair("c4 b3 c3 d1 c1")
    network.carries_websockets = False
    filtered, lacking = visit(opener, match, through=network), visit(answerer)
    lacking.page.add_init_script("delete window.WebSocket")
    lacking.go(match).take("a3")
    filtered.take("c2")
    for tab in filtered, lacking:
        tab.shows(factories.OPENER_LINE)
        expect(tab.warning).to_be_hidden()
        assert (tab.loads, tab.pongs) == (1, 0)
