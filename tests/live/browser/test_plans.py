"""IKI by correspondence on a phone: planning as a turn ends, and how long a match will take."""

from playwright.sync_api import expect

from tests.factories import fresh, person
from tests.games.matches.test_plans import last_turn
from tests.live.browser.tab import PHONE, act_elsewhere
from tests.live.browser.test_iki import serious_faults


def test_a_turn_ends_with_a_plan_which_is_followed_and_told(visit, site):
    match = last_turn()
    me, first, second = (seat.player for seat in match.seats)
    tab = visit(me, match, **PHONE).connected()
    plan = tab.find(".dock .planning")
    tab.button("Confirm the turn").click()
    expect(plan).to_contain_text("Choose this month’s steps now, so that nobody waits for you")
    expect(plan).to_contain_text("2 players may choose before you, so pick 3")
    for button in plan.get_by_role("button").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert not serious_faults(tab)

    for steps, place in (1, "1st"), (4, "2nd"), (3, "3rd"):
        tab.find(f"#order-way-{steps}").tap()
        expect(tab.find(f"#order-way-{steps} .place")).to_have_text(place)
    expect(plan).to_contain_text("Your plan for March: 1 step, or else 4 steps, or else 3 steps")
    expect(tab.button("Clear")).to_be_in_viewport(ratio=1)  # it stays open for second thoughts
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    act_elsewhere(site, match, first, move="way 1")
    expect(plan).to_contain_text("Your plan for March")
    act_elsewhere(site, match, second, move="way 2")
    expect(tab.find(".dock")).to_contain_text("As you planned, you took 4 steps for March.")
    assert (fresh(match).waiting_for, tab.loads) == (first, 1)


def test_the_expected_length_follows_the_form(visit):
    tab = visit(person(), "/play/?game=iki&against=link&pace=correspondence&seats=4", **PHONE)
    length = tab.find("#length")
    expect(length).to_contain_text("all 4 players plan ahead and use half of their 3 days a turn")
    tab.page.select_option("[name=days]", "8h")
    expect(length).to_contain_text("8 hours a turn")
    tab.find("label:has([name=bots][value='1'])").click()
    expect(length).to_contain_text("all 3 players")
