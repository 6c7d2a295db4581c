"""IKI's review and hint in real browsers, with real workers."""

from playwright.sync_api import expect

from games.matches import services
from tests import factories
from tests.games.matches.test_stand_ins import do, until
from tests.games.study.review.test_iki_review import begun
from tests.live.browser.tab import PHONE
from tests.live.browser.test_iki import point, serious_faults

IS_CLEAR = """document.querySelector(".advice").getBoundingClientRect().bottom
  <= document.querySelector(".replay").getBoundingClientRect().top"""


def test_a_review_outlasts_a_cut_network_and_leads_to_the_board_and_back(visit):
    loser = factories.person()
    match = do(services.resign, begun(loser, factories.person(), month=5), 0)
    tab = visit(loser, match, **PHONE)
    link = tab.link("Review: see why you lost")
    expect(link).to_be_in_viewport(ratio=1)
    tab.page.route("**/review/iki/*/?seat=0", lambda route: route.abort(), times=2)
    link.tap()
    expect(tab.find("#verdict")).to_be_in_viewport(ratio=1)
    expect(tab.find("#review-status")).to_contain_text("You lost by leaving")
    assert tab.loads == 2
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not serious_faults(tab)

    alternative = tab.find(".alternative").first.text_content()
    tab.link("See this position on the board").first.tap()
    expect(tab.find(".dock .advice")).to_contain_text(alternative)
    tab.page.wait_for_load_state()
    tab.until(lambda: tab.page.evaluate(IS_CLEAR))
    expect(tab.find("#street")).to_be_in_viewport(ratio=0.9)
    tab.link("Back to the review").tap()
    expect(tab.find(".alternative").first).to_be_in_viewport()


def against_a_bot():
    match = begun(factories.person(), factories.bot("Kozo"), month=2)
    return until(match, lambda match: not match.is_bots_turn)


def test_a_hint_arrives_can_be_followed_and_goes_with_its_position(visit):
    match = against_a_bot()
    tab = visit(match.waiting_for, match, **PHONE).connected()
    tab.button("Hint").dblclick()
    hint = tab.find("[data-hint-moves]")
    expect(hint).to_contain_text("The strongest bot would choose")
    expect(hint).to_contain_text("this is a practice game")
    expect(hint).to_be_in_viewport(ratio=1)
    assert not serious_faults(tab)
    advised = tab.find("[data-advised]")
    expect(advised).to_have_attribute("value", hint.get_attribute("data-hint-moves"))
    point(tab, advised)
    expect(hint).to_have_count(0)


def test_a_hint_that_is_overtaken_by_a_move_is_not_shown(visit):
    match, held = against_a_bot(), []
    tab = visit(match.waiting_for, match).connected()
    tab.button("Hint").click()
    expect(tab.find("[data-hint-moves]")).to_be_visible()
    tab.go(match).connected()
    tab.page.route("**/hint/*/", lambda route: held.append((route, route.fetch())))
    tab.button("Hint").click()
    [(route, answer)] = tab.until(lambda: held)
    assert "data-hint-moves" in answer.text()

    point(tab, tab.find(".can[value^='way']").first)
    expect(tab.button("Hint")).to_be_visible()
    with tab.page.expect_request_finished(lambda request: "/hint/" in request.url):
        route.fulfill(response=answer)
    tab.has_been_heard()
    expect(tab.find("[data-hint-moves]")).to_have_count(0)
