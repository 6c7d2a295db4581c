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
    expect(plan).to_contain_text("Pick 3 of these, your favourite first.")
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
    expect(length).to_contain_text("About 81 days, and 14 turns each")
    tab.page.select_option("[name=days]", "8h")
    expect(length).to_contain_text("About 16 days")
    tab.find("label:has([name=bots][value='1'])").click()
    expect(length).to_contain_text("About 12 days")


def test_a_second_tap_on_confirm_makes_no_plan(visit):
    match = last_turn()
    tab = visit(match.seats[0].player, match, **PHONE).connected()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(60)  # so that the second tap is prompt, however slow this machine is
    tab.button("Confirm the turn").tap()
    tab.until(lambda: tab.page.clock.run_for(50) or tab.find(".dock .planning").count())
    tab.button("Ask me instead").tap(force=True)
    tab.page.clock.resume()
    tab.has_been_heard()
    assert fresh(match).seats[0].asks_for == []
    tab.find("#order-way-1").tap()
    expect(tab.find("#order-way-1 .place")).to_have_text("1st")


def test_a_phone_on_its_side_shows_the_whole_plan(visit):
    match = last_turn()
    sideways = PHONE | {"viewport": {"width": 640, "height": 360}}
    tab = visit(match.seats[0].player, match, **sideways).connected()
    tab.button("Confirm the turn").tap()
    expect(tab.button("Every month")).to_have_count(0)  # there is nothing to keep yet
    tab.find("#order-way-1").tap()
    for part in tab.button("Every month"), tab.button("Clear"), tab.find(".pocket"):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_tap_that_closes_a_popover_presses_nothing_under_it(visit):
    match = last_turn()
    tab = visit(match.seats[0].player, match, **PHONE).connected()
    tab.find("#this-month").tap()
    expect(tab.find(".reading:popover-open")).to_be_visible()
    tab.button("Confirm the turn").tap()
    expect(tab.find(".reading:popover-open")).to_have_count(0)
    tab.has_been_heard()
    assert fresh(match).version == match.version
    tab.button("Confirm the turn").tap(position={"x": 9, "y": 9})  # or it would be a double tap
    expect(tab.find(".dock .planning")).to_be_visible()
