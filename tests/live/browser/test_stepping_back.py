"""Looking at an earlier move while the match goes on."""

import pytest
from playwright.sync_api import expect

from tests import factories
from tests.live.browser.tab import PHONE, act_elsewhere, pair
from tests.live.browser.test_iki import start


def next_move(match):
    return match.terms.rules.legal_moves(match.load())[0]


def iki_after(steps):
    match = start(factories.person(), factories.person())
    while match.steps < steps:
        match = factories.play_each(match, [next_move(match)])
    return match


def test_the_step_stays_while_the_clocks_and_the_turn_move_on(site, visit):
    opener, answerer, match = pair("c4 b3 c3")
    tab = visit(opener, match, **PHONE).connected()
    tab.find("#step-1").click()
    expect(tab.find("#present")).to_contain_text(f"{answerer} to move")
    expect(tab.find("#gone-on")).to_be_hidden()

    act_elsewhere(site, match, answerer, move="d1")
    expect(tab.find("#gone-on")).to_be_visible()
    expect(tab.find("#spoken")).to_contain_text("Play has moved on. Your turn")
    expect(tab.headline).to_have_text("After move 1")
    expect(tab.tokens).to_have_count(1)
    expect(tab.find(".near .clock.running")).to_be_visible()
    tab.shows_true_clock(match)

    tab.link("Back to the game").click()
    tab.take("c1")
    tab.shows("c4 b3 c3 d1 c1")
    assert tab.loads == 1


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "desk"])
def test_the_sign_does_not_push_the_step_buttons_from_under_the_pointer(site, visit, screen):
    opener, answerer, match = pair("c4 b3 c3", format="sets")
    tab = visit(opener, match, **screen).connected()
    height = tab.find("#table > .prompt").bounding_box()["height"]
    tab.find("#step-back").click()
    expect(tab.find("#present")).to_be_visible()
    act_elsewhere(site, match, answerer, move="d1")
    expect(tab.find("#gone-on")).to_be_visible()
    assert tab.find("#table > .prompt").bounding_box()["height"] == height


def test_a_match_that_ends_meanwhile_says_so(site, visit):
    opener, answerer, match = pair("c4 b3 c3")
    tab = visit(opener, match).connected()
    tab.find("#step-1").click()
    expect(tab.headline).to_have_text("After move 1")
    act_elsewhere(site, match, answerer, action="resign")
    expect(tab.find("#present p")).to_have_text("Play has moved on. You win")
    tab.link("See the result").click()
    expect(tab.headline).to_have_text("You win")
    tab.find("#step-1").click()
    expect(tab.headline).to_have_text("After move 1")
    expect(tab.find("#present")).to_be_hidden()


def test_a_step_that_crosses_a_move_is_not_lost(site, visit):
    opener, answerer, match = pair("c4 b3 c3")
    tab, held = visit(opener, match).connected(), []
    tab.page.route("**/?step=1", lambda route: held.append((route, route.fetch())), times=1)
    tab.find("#step-1").click()
    route, answer = tab.until(lambda: held)[0]
    act_elsewhere(site, match, answerer, move="d1")
    tab.shows("c4 b3 c3 d1")
    route.fulfill(response=answer)
    expect(tab.headline).to_have_text("After move 1")
    expect(tab.find("#present")).to_contain_text("Your turn")


def test_the_present_is_shown_if_the_step_cannot_be_brought_up_to_date(site, visit):
    opener, answerer, match = pair("c4 b3 c3")
    tab = visit(opener, match).connected()
    tab.find("#step-1").click()
    expect(tab.headline).to_have_text("After move 1")
    tab.page.route("**/?step=1", lambda route: route.abort())
    act_elsewhere(site, match, answerer, move="d1")
    expect(tab.headline).to_have_text("Your turn")


def test_the_step_stays_in_iki_too(site, visit):
    match = iki_after(6)
    mover, viewer = match.waiting_for, match.mover.opponents[0].player
    tab = visit(viewer, match).connected()
    tab.find("#step-first").click()
    expect(tab.find("#present")).to_contain_text(f"{mover} to move")
    while (match := factories.fresh(match)).waiting_for == mover:
        act_elsewhere(site, match, mover, move=next_move(match))
    expect(tab.find("#present p")).to_have_text("Play has moved on. Your turn")
    expect(tab.find("#table")).to_have_attribute("data-step", "0")
    expect(tab.find(".near .clock.running")).to_be_visible()
    tab.link("Back to the game").click()
    expect(tab.find(".my-turn .can").first).to_be_visible()
