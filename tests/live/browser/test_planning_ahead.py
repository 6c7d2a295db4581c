"""Conditional moves on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import SLOW
from tests.games.matches.test_conditional_moves import save, saved
from tests.live.browser.planning import enter_line, open_plan, save_line
from tests.live.browser.tab import PHONE, Tab, act_elsewhere, moves_of, pair
from tests.live.browser.test_look import steer, tab_to


def test_a_line_is_entered_on_the_board_and_then_played(visit):
    planner, opponent, match = pair("c4", clock=SLOW)
    tab, theirs = visit(planner, match, **PHONE), visit(opponent, match, **PHONE).connected()
    sizes = tab.page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000

    tab.find("#b3").tap()
    expect(tab.find(".planning #b3.planned")).to_be_visible()
    enter_line(tab, "d3")
    tab.link("One move back").tap()
    expect(tab.find(".planned")).to_have_count(1)
    enter_line(tab, "c3 d1 c1")
    for part in ".about", "#garden", "#save-line":
        expect(tab.find(part)).to_be_in_viewport(ratio=1)
    tab.button("Save this plan").tap()
    expect(tab.find("#saved-lines")).to_contain_text("If they take b3 maple and poem you take c3")
    tab.link("To the match").tap()
    expect(tab.link("1 plan saved")).to_be_visible()

    theirs.take("b3")
    theirs.shows("c4 b3 c3")
    expect(theirs.headline).to_have_text("Your turn")
    expect(tab.find("#played")).to_contain_text("They took b3 maple and poem You took c3")
    expect(tab.find("#c3 .note")).to_have_text("Planned")


def test_a_real_move_arrives_while_a_line_is_being_entered(site, visit):
    planner, opponent, match = pair("c4", clock=SLOW)
    tab = visit(planner, f"{match.get_absolute_url()}plan/", **PHONE).connected()
    enter_line(tab, "b3 c3 d1 c1")
    act_elsewhere(site, match, opponent, move="b3")
    expect(tab.find("#spoken")).to_contain_text(f"{opponent} has taken the maple with the poem")
    expect(tab.find(".about")).to_contain_text("It is your turn in the match.")
    expect(tab.find(".planned")).to_have_count(3)
    tab.button("Play c3 now").dblclick()
    tab.shows("c4 b3 c3")
    assert saved(match, planner) == ["d1 c1"]


def test_two_tabs_replace_and_remove_lines(visit):
    planner, _, match = pair("c4", clock=SLOW)
    save(match, planner, "b3 c3", "d1 c1", "d4 a1")
    tab = visit(planner, match, **PHONE)
    second = Tab(tab.page.context.new_page()).go(match).connected()
    enter_line(tab, "b3 d3")
    expect(tab.find(".conflicts")).to_contain_text("you take c3")
    tab.button("Replace").click()
    expect(tab.find("#show-b3-d3")).to_be_visible()

    tab.button("Remove the plan b3 d3").dblclick()
    expect(second.link("2 plans saved")).to_be_visible()
    assert saved(match, planner) == ["d1 c1", "d4 a1"]
    open_plan(second)
    second.button("Remove all").click()
    second.button("Yes, remove them").click()
    expect(tab.find("#saved-lines")).to_have_count(0)
    assert (saved(match, planner), moves_of(match)) == ([], "c4")


def test_a_save_that_is_not_answered_keeps_the_line_for_another_try(visit):
    planner, _, match = pair("c4", clock=SLOW)
    tab = visit(planner, match, **PHONE)
    enter_line(tab, "b3 c3")
    tab.page.route("**/plan/", lambda route: route.abort(), times=1)
    tab.button("Save this plan").click()
    expect(tab.find("#failure")).to_contain_text("The server did not answer.")
    tab.button("Save this plan").click()
    expect(tab.find("#show-b3-c3")).to_be_visible()


def test_a_line_is_saved_without_scripts(visit):
    planner, _, match = pair("c4", clock=SLOW)
    save_line(visit(planner, match, java_script_enabled=False, **PHONE), "b3 c3")
    assert saved(match, planner) == ["b3 c3"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_line_is_entered_by_keyboard_and_spoken(visit, theme):
    planner, _, match = pair("c4", clock=SLOW)
    save(match, planner, "b3 d3", "d4 a1")
    tab = visit(planner, f"{match.get_absolute_url()}plan/", color_scheme=theme, **PHONE)
    tab_to(tab, ".plot")
    for cell, said in ("b3", "Then you take…"), ("c3", "A saved plan has a different reply."):
        steer(tab, cell)
        tab.page.keyboard.press("Enter")
        expect(tab.find("#spoken")).to_contain_text(said)
    expect(tab.button(f"c3, token of {planner}, move 2 of this plan")).to_be_focused()
    assert Axe().run(tab.page).response["violations"] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    tab_to(tab, "#replace-line")
    tab.page.keyboard.press("Enter")
    expect(tab.find("#spoken")).to_contain_text("Saved.")
    expect(tab.find("#garden :focus")).to_have_count(1)
